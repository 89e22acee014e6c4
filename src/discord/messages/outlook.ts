import type { Words } from '../../locales/words.js';
import type { Outlook } from '../../service/competition/outlook.js';
import { button, type Choice, Primary, Success } from '../parts/components.js';
import { customId } from '../parts/custom-id.js';
import { sentences } from '../parts/text.js';

export interface Advice {
  readonly text: string;
  /** The reader's next step, if it is theirs to take. */
  readonly buttons: readonly Choice[];
}

/**
 * Tells someone where they stand in a tournament, and what to do next. Every answer and ping that does so is
 * worded here. A reader with `pings` off is not promised one.
 */
export function adviceFor(t: Words, tournamentId: string, outlook: Outlook, pings: boolean): Advice {
  const { rank } = outlook;
  return {
    text: sentences(sentenceFor(t, outlook, pings), rank && t('outlook.rank', rank)),
    buttons: buttonsFor(t, tournamentId, outlook),
  };
}

function sentenceFor(t: Words, { stage, round = { number: 1, after: 0 } }: Outlook, pings: boolean): string {
  if (stage === 'through') return t('outlook.through', round);
  if (stage === 'called-off') return t('tournament.cancelled');
  return t(
    !pings && (stage === 'signed-up' || stage === 'queued') ? 'outlook.withoutPings' : `outlook.${stage}`,
  );
}

function buttonsFor(t: Words, tournamentId: string, { stage, matchId }: Outlook): Choice[] {
  if (matchId) return [button(t, 'fleet', [], { id: customId('mine', matchId), style: Primary })];
  // A result's own Next match would mark a ping as the match's board, and Join would mark it as the card.
  if (stage === 'resting')
    return [button(t, 'nextMatch', [], { id: customId('pairMe', tournamentId), style: Primary })];
  return stage === 'outside' || stage === 'away'
    ? [button(t, 'join', [tournamentId], { style: Success })]
    : [];
}
