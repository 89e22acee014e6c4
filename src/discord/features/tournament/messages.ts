import { channelMention, userMention } from '@discordjs/builders';
import { championOf, isPlayable, type Pairing, roundsAfter } from '../../../game/bracket.js';
import { bySeat } from '../../../game/seat.js';
import type { Words } from '../../../locales/words.js';
import { type BracketPairing, drawBracket, type Nameplate } from '../../../render/index.js';
import { captainAt } from '../../../service/competition/knockout.js';
import type { Tournament } from '../../../service/tournaments/tournaments.js';
import { button, buttonRows, Primary, Success } from '../../parts/components.js';
import { customId } from '../../parts/custom-id.js';
import { escaped, personName, tournamentName } from '../../parts/names.js';
import { upload } from '../../parts/pictured.js';
import { clip, dotted, fitting, lines, relative, small } from '../../parts/text.js';
import { MAX_THREAD_NAME } from '../../transport/channels.js';
import type { Draft } from '../../transport/post.js';

/** The characters kept for a card's other text when its list is cut to fit. */
const RESERVED = 600;

export function organiserName(t: Words, tournament: Tournament): string {
  return personName(t, tournament.captain(tournament.organiserId).name);
}

function nameplate(t: Words, tournament: Tournament, seed: number | null): Nameplate {
  const { name, username } = tournament.captain(captainAt(tournament, seed));
  return { name: personName(t, name), username };
}

function versus(t: Words, tournament: Tournament, { sides }: Pairing, write = escaped): string {
  const [first, second] = bySeat((side) => write(nameplate(t, tournament, sides[side]).name));
  return t('match.versus', { first, second });
}

function roundName(t: Words, { bracket }: Tournament, pairing: Pairing): string {
  const left = roundsAfter(bracket, pairing);
  return left > 1
    ? t('tournament.round', { number: pairing.round + 1 })
    : t(left === 0 ? 'tournament.final' : 'tournament.semiFinal');
}

/**
 * Names to try for a pairing's thread. The second is used if AutoMod refuses a captain's name. Neither has
 * the score, since Discord limits how often a thread is renamed.
 */
export function pairingThreadNames(t: Words, tournament: Tournament, pairing: Pairing): string[] {
  const round = roundName(t, tournament, pairing);
  return [clip(dotted(round, versus(t, tournament, pairing, String)), MAX_THREAD_NAME), round];
}

function heading(t: Words, tournament: Tournament): string {
  const { mode, pace, bestOf } = tournament.settings;
  return lines(
    `🏆 **${escaped(tournamentName(t, tournament.settings))}**`,
    small(dotted(t(`mode.${mode}`), t(`pace.${pace}`), t('tournament.bestOf', { count: bestOf }))),
  );
}

function listed(t: Words, items: readonly string[]): string[] {
  const shown = fitting(items, RESERVED);
  return shown.length < items.length
    ? [...shown, t('list.more', { count: items.length - shown.length })]
    : shown;
}

/** A tournament's card. It lists the entrants during sign-up, and shows the bracket afterwards. */
export async function tournamentCard(t: Words, tournament: Tournament): Promise<Draft> {
  const { id, state, entrants, bracket, threadIds, settings, closesAt } = tournament;
  if (state === 'cancelled') return { content: lines(heading(t, tournament), t('tournament.cancelled')) };
  if (state === 'open') {
    const names = entrants.map(({ seed }) => escaped(nameplate(t, tournament, seed).name));
    return {
      content: lines(
        heading(t, tournament),
        t('tournament.entrants', { count: names.length }),
        listed(t, names).join(' · '),
        small(
          t(settings.isTimed ? 'tournament.startsAt' : 'tournament.waitsFor', {
            name: escaped(organiserName(t, tournament)),
            when: relative(closesAt),
          }),
        ),
      ),
      rows: buttonRows(
        button(t, 'join', [id], { style: Success }),
        button(t, 'leave', [], { id: customId('quit', id) }),
        button(t, 'begin', [id], { style: Primary }),
      ),
    };
  }
  const playing = bracket.flatMap((pairing, index) => {
    const thread = threadIds[index];
    return isPlayable(pairing)
      ? `- ${thread ? channelMention(thread) : dotted(roundName(t, tournament, pairing), versus(t, tournament, pairing))}`
      : [];
  });
  const status =
    state === 'over'
      ? outcomeLine(t, tournament, 'wonBy')
      : lines(t('tournament.playing'), ...listed(t, playing));
  return withBracket(t, tournament, lines(heading(t, tournament), status));
}

/** Says who won. `mention` replaces the champion's name if they are to be pinged. */
function outcomeLine(t: Words, tournament: Tournament, key: 'champion' | 'wonBy', mention?: string): string {
  const seed = championOf(tournament.bracket);
  if (seed === null) return t('tournament.noChampion');
  return t(`tournament.${key}`, { name: mention ?? escaped(nameplate(t, tournament, seed).name) });
}

/** The tournament's last post, which announces the champion. */
export function crowning(t: Words, tournament: Tournament): Promise<Draft> {
  const id = captainAt(tournament, championOf(tournament.bracket));
  const ping = id !== null && tournament.captain(id).pings ? [id] : [];
  const line = outcomeLine(t, tournament, 'champion', ping.map(userMention)[0]);
  return withBracket(t, tournament, lines(heading(t, tournament), line), ping);
}

async function withBracket(
  t: Words,
  tournament: Tournament,
  content: string,
  ping: readonly string[] = [],
): Promise<Draft> {
  const rounds: BracketPairing[][] = [];
  for (const { round, sides, wins, winner, settled } of tournament.bracket) {
    const captains = bySeat((side) => (sides[side] === null ? null : nameplate(t, tournament, sides[side])));
    rounds[round] = [...(rounds[round] ?? []), { captains, wins, winner, settled }];
  }
  return {
    content,
    ping,
    files: [upload(await drawBracket(rounds, t), 'bracket.png')],
    plain: () => content,
  };
}
