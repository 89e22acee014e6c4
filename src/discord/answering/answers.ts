import { chatInputApplicationCommandMention } from '@discordjs/builders';
import { PermissionFlagsBits } from 'discord.js';
import { withNames } from '../../service/captains.js';
import type { NamedListing } from '../../service/handle.js';
import type { Official } from '../../service/matches/stopping.js';
import type { AnyRefusal } from '../../service/refusal.js';
import type { ServerVenue } from '../../service/service.js';
import { button, buttonRows, type Choice, cancelRows, Danger, playRows } from '../parts/components.js';
import { matchLines } from '../parts/match-lines.js';
import { linkTo, numberOf, titleOf } from '../parts/names.js';
import { refusalWords } from '../parts/refusals.js';
import { dotted } from '../parts/text.js';
import { privately, type Row } from '../transport/post.js';
import type { Context } from './context.js';

// The private answers that every feature gives.

/** Makes each command in the text, such as `/fire`, into a link that can be tapped, if its id is known yet. */
export function withLinks({ identity }: Context, text: string): string {
  return text.replaceAll(/`\/((\w+)(?: create)?)`/g, (code, path: string, name: string) => {
    const id = identity()?.commandIds.get(name);
    return id ? chatInputApplicationCommandMention(path, id) : code;
  });
}

export async function tell(context: Context, notice: string, rows: readonly Row[] = []): Promise<void> {
  await context.reply.whisper(privately({ content: withLinks(context, notice), rows }));
}

/** Tells the caller something, with a Play button under it. */
export function invite(context: Context, notice: string): Promise<void> {
  return tell(context, notice, playRows(context.t));
}

/** Shows a notice in place of the private question or menu that was pressed. */
export async function conclude({ reply }: Context, notice: string): Promise<void> {
  await reply.show(privately({ content: notice }));
}

/** Replaces the private panel that was pressed with one line that links to a match, and these buttons. */
export async function leadTo(
  { reply, t }: Context,
  match: NamedListing,
  rows: readonly Row[] = [],
  text = titleOf(t, match),
): Promise<void> {
  await reply.show(privately({ content: dotted(text, linkTo(match)), rows }));
}

/** Explains a refusal. If other matches are the cause, it links to each and offers to leave it. */
export async function refuse(context: Context, refusal: AnyRefusal): Promise<void> {
  const { t, service, reply } = context;
  const words = refusalWords(t, refusal);
  if (!('matches' in refusal)) return tell(context, words);
  const matches = await withNames(service, refusal.matches);
  const exits = matches.map((match) =>
    button(t, 'leave', [match.id], { label: t('match.leave', { number: numberOf(match) }), style: Danger }),
  );
  const rows = [...buttonRows(...exits), ...cancelRows(t)];
  await reply.whisper(privately({ content: matchLines(t, words, matches), rows }));
}

interface Asking {
  /** Whether to ask on the private message that was pressed, instead of in a new one. */
  readonly inPlace?: boolean;
  /** The label of the way out. Beside "Call off", "Cancel" would read as a second yes. */
  readonly no?: 'cancel' | 'keep';
  /** Gives the way out the whole last row, where being first in it is not enough to make a double tap harmless. */
  readonly isStacked?: boolean;
}

export async function confirm(
  { reply, t }: Context,
  question: string,
  answers: readonly Choice[],
  { inPlace = false, no = 'cancel', isStacked = false }: Asking = {},
): Promise<void> {
  const wayOut = button(t, no, [], { id: 'cancel' });
  const yeses = answers.map((answer): Choice => ({ style: Danger, ...answer }));
  // The way out begins the last row, because that is where the second half of a double tap lands.
  const rows = isStacked ? [...buttonRows(...yeses), ...buttonRows(wayOut)] : buttonRows(wayOut, ...yeses);
  const post = privately({ content: question, rows });
  await (inPlace ? reply.show(post) : reply.whisper(post));
}

export function inServer(context: Context, work: (venue: ServerVenue) => Promise<void>): Promise<void> {
  const { venue } = context.place;
  return venue.kind === 'server' ? work(venue) : tell(context, context.t('notice.serverOnly'));
}

export function isManager({ interaction }: Context): boolean {
  return interaction.memberPermissions?.has(PermissionFlagsBits.ManageGuild) === true;
}

export function officialOf(context: Context): Official {
  return { ...context.caller, isManager: isManager(context) };
}
