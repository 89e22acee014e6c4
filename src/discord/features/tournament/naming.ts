import { bySeat } from '../../../game/seat.js';
import type { Pairing } from '../../../game/tournament/format.js';
import { roundsAfter } from '../../../game/tournament/knockout.js';
import type { Words } from '../../../locales/words.js';
import type { Nameplate } from '../../../render/index.js';
import { captainAt } from '../../../service/competition/progress.js';
import type { Tournament } from '../../../service/tournaments/lookup.js';
import { escaped, personName, tournamentTitle } from '../../parts/names.js';
import { dotted, lines, small } from '../../parts/text.js';

export function organiserName(t: Words, tournament: Tournament): string {
  return personName(t, tournament.captain(tournament.organiserId).name);
}

export function nameplate(t: Words, tournament: Tournament, number: number | null): Nameplate {
  const { name, username } = tournament.captain(captainAt(tournament, number));
  return { name: personName(t, name), username };
}

export function entrantName(t: Words, tournament: Tournament, number: number | null): string {
  return escaped(nameplate(t, tournament, number).name);
}

/** A knockout's pairing, as in `Final · Ann vs Bob`. */
export function pairingName(t: Words, tournament: Tournament, pairing: Pairing, write = escaped): string {
  const [first, second] = bySeat((side) => write(nameplate(t, tournament, pairing.sides[side]).name));
  return dotted(roundName(t, tournament, pairing), t('match.versus', { first, second }));
}

export function roundName(t: Words, { pairings }: Tournament, pairing: Pairing): string {
  const left = roundsAfter(pairings, pairing);
  return left > 1
    ? t('tournament.round', { number: pairing.round + 1 })
    : t(left === 0 ? 'tournament.final' : 'tournament.semiFinal');
}

/** The first lines of each of a tournament's messages. */
export function heading(t: Words, { settings, cancelReason }: Tournament): string {
  const { mode, pace, bestOf, minutes } = settings;
  const format =
    minutes === null ? t('tournament.bestOf', { count: bestOf }) : t('arena.length', { minutes });
  return lines(
    `🏆 **${tournamentTitle(t, settings)}**`,
    cancelReason !== 'damaged' && small(dotted(t(`mode.${mode}`), t(`pace.${pace}`), format)),
  );
}
