import { rosterOf } from '../../service/captains.js';
import { isUntold, tellAgain } from '../../service/retelling.js';
import type { Outcome } from '../../service/service.js';
import { isHunt, type Table } from '../../service/table.js';
import type { Call } from '../call.js';
import { homeOf } from '../delivery.js';
import type { Post } from '../transport/post.js';
import { NOTICES } from '../words/notices.js';
import { refuse, tellCaller } from './answers.js';

export interface Publication {
  /** The private answer, for when the public one cannot be the caller's answer too. */
  readonly receipt: (table: Table) => Promise<Post> | Post;
  /** Gives the receipt even where the public answer would do. */
  readonly alwaysReceipt?: boolean;
  /** Keeps this interaction from answering in public. */
  readonly secret?: boolean;
}

/** Answers a refusal privately, or a saved change both in the match's channel and wherever the caller is. */
export async function publish(call: Call, outcome: Outcome, publication: Publication): Promise<void> {
  if (!outcome.ok) return refuse(call, outcome.refusal);
  const table = outcome.value;
  const { receipt, alwaysReceipt = false, secret = false } = publication;
  const { reply, place, announcer, dms, service } = call;
  // The change stands, and must reach the channel, whether or not the caller can still be answered.
  const answer = (send: () => Promise<void>): Promise<void> =>
    send().catch((err: unknown) =>
      service.log.warn({ err, matchId: table.id }, 'could not answer a captain'),
    );
  const showReceipt = async (): Promise<void> => reply.show(await receipt(table));

  if (table.news !== table.revision) {
    await answer(showReceipt);
    if (!isHunt(table)) dms.refresh(table, await rosterOf(service, [call.caller.id]), call);
    return;
  }

  const privateFirst = secret || reply.pressed?.isPublic === false || place.channelId !== homeOf(table);
  if (privateFirst) await answer(showReceipt);
  const told = await announcer.tell(table, { call, secret });
  if (!privateFirst && (alwaysReceipt || !reply.answered)) await answer(showReceipt);
  if (told !== 'told' && told !== 'later') await answer(() => tellCaller(call, NOTICES[told](homeOf(table))));
}

/** News that could not be posted waits for someone to look at the match. Call this once they are answered. */
export async function retell(call: Call, table: Table): Promise<void> {
  if (!isUntold(table)) return;
  const outcome = await tellAgain(call.service, table);
  if (outcome.ok) await call.announcer.tell(outcome.value, { call, secret: false });
}
