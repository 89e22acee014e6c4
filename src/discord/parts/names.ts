import { channelLink, messageLink, userMention } from '@discordjs/builders';
import { type BySeat, bySeat, type Seat } from '../../game/seat.js';
import { type PlainKey, type Words, wordsIn } from '../../locales/words.js';
import type { Caption } from '../../render/index.js';
import {
  channelOf,
  dayOfHunt,
  guildOf,
  isHunt,
  type NamedListing,
  type PublicMatch,
} from '../../service/handle.js';
import { userAt } from '../../service/seats.js';
import type { Listing, SeatHolder, Venue } from '../../service/service.js';
import { LEVELS } from '../../strategy/index.js';
import { chosenByUser } from '../transport/post.js';

// People are written by name unless they are pinged. A mention that pings nobody often shows on a phone as a
// raw number.

export const FLAGS: BySeat<string> = ['🔵', '🟠'];

/**
 * Matches a character that can be seen. Some names are made only of blanks, such as the Hangul filler and the
 * empty Braille cell.
 */
const VISIBLE = /[^\s\p{Cc}\p{Default_Ignorable_Code_Point}\u2800\ue000\ue001]/u;

/** A right-to-left name must be isolated, or it reverses the numbers beside it and 1–0 reads 0–1. */
const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}\p{sc=Adlam}]/u;

/** Removes characters that would break a line or reverse the text after the name. */
function tidied(name: string): string {
  return name.replaceAll(/[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}\ue000\ue001]/gu, '').trim();
}

const CUSTOM_EMOJI = /<a?:(\w{2,32}):\d{17,20}>/g;
const MARKUP = /[\\*_~`|<>[\]:/]|^[-#]|(?<=^\d+)\./g;
const EMOJI_OR_MARKUP = new RegExp(`${CUSTOM_EMOJI.source}|${MARKUP.source}`, 'g');

/** Escapes a name so that Discord shows it letter for letter: no markdown, link, mention or emoji code. */
export function escaped(name: string): string {
  return inert(tidied(name).replaceAll(MARKUP, '\\$&'));
}

function inert(text: string): string {
  const quiet = text.replaceAll('@', '@\u200b');
  return chosenByUser(RIGHT_TO_LEFT.test(quiet) ? `\u2068${quiet}\u2069` : quiet);
}

export function personName(t: Words, name: string | null): string {
  return name && VISIBLE.test(name) ? tidied(name) : t('name.someone');
}

type Named = { readonly name: string | null };

/** A person's name for a message. */
export function escapedName(t: Words, { name }: Named): string {
  return escaped(personName(t, name));
}

function typedName(t: Words, { name }: Named): string {
  return name && VISIBLE.test(name) ? tidied(name) : t('tournament.unnamed');
}

/** A tournament's unescaped name, for threads and suggestions. They show no custom emoji, so each is named. */
export function tournamentName(t: Words, tournament: Named): string {
  return typedName(t, tournament).replaceAll(CUSTOM_EMOJI, '$1');
}

/** A tournament's name for a message: escaped, except for its custom emoji. */
export function tournamentTitle(t: Words, tournament: Named): string {
  const isEmoji = (found: string): boolean => found.length > 1;
  return inert(
    typedName(t, tournament).replaceAll(EMOJI_OR_MARKUP, (found) => (isEmoji(found) ? found : `\\${found}`)),
  );
}

/**
 * The unescaped name of whoever holds a seat, for labels, suggestions and pictures, which show no markdown.
 */
export function holderName(t: Words, holder: SeatHolder, name: string | null, pilot: string | null): string {
  if (holder.kind === 'open') return t('name.anyone');
  if (holder.kind === 'crew') return t('name.crew');
  if (holder.kind !== 'computer') return personName(t, name);
  const level = LEVELS.find((each) => each === pilot);
  return level ? t('name.computer', { level: t(`level.${level}`) }) : t('name.enemy');
}

/** What a split sea's `strategy` is called. */
export function strategyKey(strategy: string): PlainKey {
  const level = LEVELS.find((each) => each === strategy);
  if (level) return `level.${level}`;
  return strategy === 'manual' ? 'strategy.manual' : 'strategy.random';
}

export function plainName(t: Words, { seats, captains, pilots }: NamedListing, seat: Seat): string {
  return holderName(t, seats[seat], captains[seat].name, pilots[seat]);
}

/** A mention if the seat is among those `pinged`, else the name. */
export function nameOf(t: Words, match: NamedListing, seat: Seat, pinged: readonly Seat[] = []): string {
  const id = pinged.includes(seat) && userAt(match, seat);
  return id ? userMention(id) : escaped(plainName(t, match, seat));
}

/** A captain's name after their fleet's colour, joined by a space that does not wrap. */
export function flagged(t: Words, match: NamedListing, seat: Seat, pinged: readonly Seat[] = []): string {
  return withFlag(seat, nameOf(t, match, seat, pinged));
}

/** The unescaped name of whoever fired a move: the seat's holder, or the gunner if that is a crew. */
export function firerName(t: Words, match: PublicMatch, move: number, seat: Seat): string {
  const gunner = match.gunners.find((each) => each.move === move);
  return gunner ? personName(t, gunner.name) : plainName(t, match, seat);
}

export function withFlag(seat: Seat, name: string): string {
  return `${FLAGS[seat]}\u00a0${name}`;
}

export function idsOf(match: Listing, seats: readonly Seat[]): string[] {
  return seats.flatMap((seat) => userAt(match, seat) ?? []);
}

export function numberOf({ number }: Listing): string {
  return `#${number}`;
}

function pairing(t: Words, match: NamedListing): string {
  return t('match.versus', { first: flagged(t, match, 0), second: flagged(t, match, 1) });
}

/** A match's title, as in `#12 · Ann vs Bob · Harbor`. */
export function titleOf(t: Words, match: NamedListing): string {
  if (isHunt(match)) return huntName(t, match);
  return `**${numberOf(match)}** · ${pairing(t, match)} · ${t(`mode.${match.rules.mode}`)}`;
}

/** A match's title without markdown, for a label or a suggestion. */
export function plainTitle(t: Words, match: NamedListing): string {
  if (isHunt(match)) return huntName(t, match);
  return `${numberOf(match)} ${t('match.versus', { first: plainName(t, match, 0), second: plainName(t, match, 1) })}`;
}

export function huntName(t: Words, hunt: Listing): string {
  return hunt.kind === 'daily' ? t('hunt.daily', { day: dayOfHunt(hunt) }) : t('hunt.solo');
}

/** The match's number and its captains' names, for a picture of the board or, with `inText`, for a board in words. */
export function captionOf(t: Words, match: NamedListing, inText = false): Caption {
  const names = bySeat((seat) => ({
    name: inText ? nameOf(t, match, seat) : plainName(t, match, seat),
    // Where the fonts lack a language's letters, the computer and a crew are drawn under their English names.
    username: userAt(match, seat) ? match.captains[seat].username : plainName(wordsIn(null), match, seat),
  }));
  return { names, number: isHunt(match) ? null : match.number, t };
}

/** A link to the match's current card or board, or to its channel if none is posted. */
export function linkTo({ venue, posted }: Pick<Listing, 'venue' | 'posted'>): string {
  return linkIn(venue, channelOf({ venue, posted }), posted?.messageId ?? null);
}

/** A link to a message in a venue's server or chat, or to its channel if there is no message. */
export function linkIn(venue: Venue, channelId: string, messageId: string | null): string {
  if (venue.kind === 'web') throw new TypeError('A web game has no channel');
  const guildId = guildOf(venue) ?? '@me';
  return messageId ? messageLink(channelId, messageId, guildId) : channelLink(channelId, guildId);
}

/** A language's name, written in `inLanguage`. By default that is the language itself. */
export function languageName(language: string, inLanguage = language): string {
  return new Intl.DisplayNames(inLanguage, { type: 'language' }).of(language) ?? language;
}

export function describeLanguage(t: Words, language: string | null): string {
  return language === null ? t('language.auto') : languageName(language);
}
