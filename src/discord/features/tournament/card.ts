import { channelMention } from '@discordjs/builders';
import { bySeat } from '../../../game/seat.js';
import { isPlayable } from '../../../game/tournament/format.js';
import { formatOf } from '../../../game/tournament/formats.js';
import type { Words } from '../../../locales/words.js';
import { type BracketPairing, drawBracket, drawTable, type TableRow } from '../../../render/index.js';
import type { Outlook } from '../../../service/competition/outlook.js';
import { hasGone } from '../../../service/competition/progress.js';
import type { NamedListing } from '../../../service/handle.js';
import type { Service } from '../../../service/service.js';
import { matchesIn, type Tournament } from '../../../service/tournaments/lookup.js';
import { adviceFor } from '../../messages/outlook.js';
import { button, buttonRows, type Choice, Primary, Success } from '../../parts/components.js';
import { customId } from '../../parts/custom-id.js';
import { escaped, linkTo, nameOf } from '../../parts/names.js';
import { drawing } from '../../parts/pictured.js';
import { dotted, fitting, type Line, lines, relative, sentences, small } from '../../parts/text.js';
import type { Draft } from '../../transport/post.js';
import { dateLine } from './calendar.js';
import { entrantName, heading, nameplate, organiserName, pairingName } from './naming.js';

/** The characters kept for a card's other text when its list is cut to fit. */
const RESERVED = 700;
const MATCHES_SHOWN = 8;

/** A tournament's card. One reader's copy has a `footer`. It lists the entrants during sign-up, and shows the standings afterwards. */
export async function cardOf(
  service: Service,
  t: Words,
  tournament: Tournament,
  footer?: Line,
): Promise<Draft> {
  const body = await bodyOf(service, t, tournament, footer === undefined);
  return withChart(t, tournament, { ...body, content: lines(heading(t, tournament), body.content, footer) });
}

/** The stages from which Leave does something. A knockout's match has to be resigned instead. */
const MAY_LEAVE: readonly Outlook['stage'][] = ['signed-up', 'through', 'opening', 'queued', 'resting'];

/** One reader's copy of the card. It says where they stand, and has only the buttons that apply to them. */
export async function ownCard(
  service: Service,
  t: Words,
  tournament: Tournament,
  outlook: Outlook,
  pings: boolean,
): Promise<Draft> {
  const { stage, rank } = outlook;
  const { text, buttons } = adviceFor(t, tournament.id, outlook, pings);
  const isOnCard = stage === 'called-off' || (stage === 'over' && !rank);
  const mayLeave = MAY_LEAVE.includes(stage) || (stage === 'playing' && !formatOf(tournament).eliminates);
  return {
    ...(await cardOf(service, t, tournament, !isOnCard && `\n${text}`)),
    rows: buttonRows(
      ...buttons,
      mayLeave && leaveButton(t, tournament),
      tournament.state === 'open' && startButton(t, tournament),
    ),
  };
}

async function bodyOf(service: Service, t: Words, tournament: Tournament, isPublic: boolean): Promise<Draft> {
  switch (tournament.state) {
    case 'open':
      return signUp(t, tournament);
    case 'running':
      return formatOf(tournament).isDropIn
        ? arenaUnderWay(t, tournament, await matchesIn(service, tournament), isPublic)
        : knockoutUnderWay(t, tournament);
    case 'over':
      return { content: outcomeLine(t, tournament) };
    case 'cancelled':
      return { content: t('tournament.cancelled') };
  }
}

function listed(t: Words, items: readonly string[], most = items.length): string[] {
  const shown = fitting(items.slice(0, most), RESERVED);
  return shown.length < items.length
    ? [...shown, t('list.more', { count: items.length - shown.length })]
    : shown;
}

export function joinButton(t: Words, { id }: Tournament): Choice {
  return button(t, 'join', [id], { style: Success });
}

function leaveButton(t: Words, { id }: Tournament): Choice {
  return button(t, 'leave', [], { id: customId('quit', id) });
}

function startButton(t: Words, { id }: Tournament): Choice {
  return button(t, 'begin', [id], { style: Primary });
}

function signUp(t: Words, tournament: Tournament): Draft {
  const names = tournament.entrants.map(({ number }) => entrantName(t, tournament, number));
  return {
    content: lines(
      dateLine(t, tournament),
      t('tournament.entrants', { count: names.length }),
      listed(t, names).join(' · '),
      small(formatOf(tournament).isDropIn && t('arena.rules')),
      small(startLine(t, tournament)),
    ),
    rows: buttonRows(joinButton(t, tournament), leaveButton(t, tournament), startButton(t, tournament)),
  };
}

function startLine(t: Words, tournament: Tournament): string {
  const { settings, closesAt, organiserId } = tournament;
  return t(settings.isTimed ? 'tournament.startsAt' : 'tournament.waitsFor', {
    name:
      organiserId === null
        ? t(settings.weekly ? 'tournament.anyModerator' : 'tournament.anyEntrant')
        : escaped(organiserName(t, tournament)),
    when: relative(closesAt),
  });
}

function knockoutUnderWay(t: Words, tournament: Tournament): Draft {
  const playing = tournament.pairings
    .filter(isPlayable)
    .map(
      (pairing) =>
        `- ${pairing.threadId ? channelMention(pairing.threadId) : pairingName(t, tournament, pairing)}`,
    );
  return {
    content: lines(t('tournament.playing'), ...listed(t, playing)),
    rows: buttonRows(leaveButton(t, tournament)),
  };
}

function arenaUnderWay(
  t: Words,
  tournament: Tournament,
  matches: readonly NamedListing[],
  isPublic: boolean,
): Draft {
  const { endsAt } = tournament;
  const playing = matches.map((match) => {
    const [first, second] = [nameOf(t, match, 0), nameOf(t, match, 1)];
    const score = t('arena.afloat', { first, second, afloat: match.afloat.join('–') });
    return `- ${dotted(score, linkTo(match))}`;
  });
  return {
    content: lines(
      endsAt
        ? sentences(t('arena.endsAt', { when: relative(endsAt) }), isPublic && t('arena.invite'))
        : t('arena.lastMatches'),
      playing.length > 0 && t('arena.playing'),
      ...listed(t, playing, MATCHES_SHOWN),
    ),
    rows: endsAt ? buttonRows(joinButton(t, tournament), leaveButton(t, tournament)) : [],
  };
}

export function championsOf(tournament: Tournament): number[] {
  return formatOf(tournament).champions(tournament.pairings);
}

export function outcomeLine(t: Words, tournament: Tournament): string {
  const names = championsOf(tournament).map((number) => entrantName(t, tournament, number));
  if (names.length > 0) return t('tournament.wonBy', { name: t.and(listed(t, names)) });
  return t(formatOf(tournament).eliminates ? 'tournament.noChampion' : 'arena.noPoints');
}

const TABLE_ROWS = 10;

/** Adds an arena's table or a knockout's bracket to a message, once there is a pairing to show. */
export function withChart(t: Words, tournament: Tournament, message: Draft): Draft {
  const { content = '' } = message;
  if (tournament.pairings.length === 0) return message;
  const table = formatOf(tournament)
    .standings(tournament.pairings, tournament.entrants)
    .slice(0, TABLE_ROWS)
    .map(({ number, place, points }) => ({ place, points, nameplate: nameplate(t, tournament, number) }));
  if (!formatOf(tournament).eliminates) {
    const list = table.map((row) => inWords(t, row));
    const plain = (): string => lines(content, ...fitting(list, content.length));
    return { ...message, files: drawing('standings.png', drawTable, table, t), plain };
  }
  const rounds: BracketPairing[][] = [];
  for (const { round, sides, wins, winner, settled } of tournament.pairings) {
    const captains = bySeat((side) => (sides[side] === null ? null : nameplate(t, tournament, sides[side])));
    const gone = bySeat((side) => !settled && hasGone(tournament, sides[side]));
    rounds[round] = [...(rounds[round] ?? []), { captains, wins, winner, settled, gone }];
  }
  return { ...message, files: drawing('bracket.png', drawBracket, rounds, t), plain: () => content };
}

function inWords(t: Words, { place, nameplate: { name }, points }: TableRow): string {
  return dotted(`**#${place}** ${escaped(name)}`, t('arena.points', { points }));
}
