import { createHash } from 'node:crypto';
import { ButtonStyle } from 'discord.js';
import type { Message, StandIn, User } from '../../sandbox/stand-in.js';
import type { Interaction } from '../../sandbox/world/interaction.js';
import { cardOf } from '../../src/discord/features/tournament/card.js';
import type { Aim } from '../../src/discord/messages/aim.js';
import { privateBoard, privateTitle } from '../../src/discord/messages/private-board.js';
import { publicBoard } from '../../src/discord/messages/public-board.js';
import { decodeCells } from '../../src/discord/parts/custom-id.js';
import { lines } from '../../src/discord/parts/text.js';
import { type Post, payloadOf, publicly } from '../../src/discord/transport/post.js';
import { sameCell } from '../../src/game/cell.js';
import { FOLLOW_UP } from '../../src/game/crew.js';
import { other, SEATS, type Seat } from '../../src/game/seat.js';
import { affordable, untried, type View } from '../../src/game/view.js';
import { wordsIn } from '../../src/locales/words.js';
import type { MatchHandle } from '../../src/service/handle.js';
import { findDmBoard } from '../../src/service/people/dm-boards.js';
import { hasCrew, userAt } from '../../src/service/seats.js';
import type { Service } from '../../src/service/service.js';
import { whoCalledIt } from '../../src/service/spectators/backing.js';
import { MINUTE, SECOND } from '../../src/service/time.js';
import type { Tournament } from '../../src/service/tournaments/lookup.js';

// Sets each live message beside a fresh drawing of the saved state. The drawing comes from the bot's own
// builders, so this tests which state a message shows, and not how well it is worded.

const FOLDS_AFTER = 3;
const FREEZES_AFTER = 14 * MINUTE;
/** Time enough for an announcement whose first two requests get no answer. */
const LONGEST_ANNOUNCEMENT = 15 * SECOND;

/** All that a message shows, in lines that can be compared. */
export interface Face {
  readonly text: string[];
  readonly buttons: string[];
  readonly files: string[];
}

export interface Drawing {
  readonly kind: 'public board' | 'private board' | 'DM board' | 'card' | 'second board' | 'second card';
  readonly messageId: string;
  readonly shown: Face;
  readonly fresh: Face;
}

const BLANK: Face = { text: [], buttons: [], files: [] };

/** The first line that differs in each part of a message. It is empty if the message is true. */
export function differences({ kind, shown, fresh }: Drawing): string[] {
  return (['text', 'buttons', 'files'] as const).flatMap((part) => {
    const count = Math.max(shown[part].length, fresh[part].length);
    const at = [...Array(count).keys()].find((nth) => shown[part][nth] !== fresh[part][nth]);
    if (at === undefined) return [];
    const [has, wanted] = [shown, fresh].map((face) => JSON.stringify(face[part][at] ?? null));
    return `the ${kind}'s ${part}: ${has} instead of ${wanted}`;
  });
}

/** Draws afresh what a quiet bot should be showing. `service` must not be the bot's own, whose caches may lie. */
export class Easel {
  readonly #messages = new Map<string, Message>();
  /** By the id of a match or a tournament, the messages that have ever had its buttons. */
  readonly #about = new Map<string, Set<Message>>();
  readonly #privateTo = new Map<User, Message[]>();
  readonly #lastUses = new Map<string, Interaction>();

  constructor(
    private readonly discord: StandIn,
    private readonly service: Service,
  ) {
    for (const message of [...discord.channels.values()].flatMap(({ messages }) => messages)) {
      this.#messages.set(message.id, message);
      const reader = message.ephemeral && message.origin.answers;
      if (reader) this.#privateTo.set(reader, [...(this.#privateTo.get(reader) ?? []), message]);
      for (const [, subject = ''] of [...message.history, message].flatMap(idsOn))
        this.#about.set(subject, (this.#about.get(subject) ?? new Set<Message>()).add(message));
    }
    for (const interaction of discord.interactions.values())
      for (const id of interaction.messages.keys()) this.#lastUses.set(id, interaction);
  }

  /** The interaction that last opened or pressed a message. */
  lastUseOf(messageId: string): Interaction | undefined {
    return this.#lastUses.get(messageId);
  }

  async match(match: MatchHandle): Promise<Drawing[]> {
    const drawings = await this.#public('public board', match.id, match.posted?.messageId, (message) =>
      this.#publicBoard(match, message),
    );
    for (const [view, message] of this.#newestBoards(match)) {
      if (!this.#hasRetired(match, view, message))
        drawings.push(await drawing('private board', message, this.#ownBoard(match, view, message)));
    }
    for (const id of SEATS.flatMap(
      (seat) => (match.captains[seat].dm === 'on' && userAt(match, seat)) || [],
    )) {
      const message = this.#messages.get((await findDmBoard(this.service, match.id, id))?.messageId ?? '');
      const view = match.seenBy({ id });
      if (message && view)
        drawings.push(await drawing('DM board', message, this.#ownBoard(match, view, message)));
    }
    return drawings;
  }

  card(tournament: Tournament): Promise<Drawing[]> {
    const t = wordsIn(tournament.settings.language);
    return this.#public('card', tournament.id, tournament.messageId, async () =>
      publicly(await cardOf(this.service, t, tournament)),
    );
  }

  /** The recorded public message, and any other that still has the subject's buttons and so should be gone. */
  async #public(
    kind: 'public board' | 'card',
    subject: string,
    recordedId: string | null | undefined,
    draw: (message: Message | undefined) => Promise<Post>,
  ): Promise<Drawing[]> {
    const recorded = this.#messages.get(recordedId ?? '');
    const others = [...(this.#about.get(subject) ?? [])].filter(
      (message) =>
        message !== recorded &&
        !message.ephemeral &&
        !message.channel.owner &&
        idsOn(message).some(([action = '', id]) => id === subject && LIVE_ACTIONS.includes(action)),
    );
    const second = kind === 'card' ? 'second card' : 'second board';
    return [
      await drawing(kind, recorded, await draw(recorded)),
      ...(await Promise.all(others.map((message) => drawing(second, message, null)))),
    ];
  }

  async #publicBoard(match: MatchHandle, message: Message | undefined): Promise<Post> {
    const view = match.spectate();
    const shown = { ...match, deadline: deadlineOn(message, match.deadline) };
    return publicBoard(shown, {
      from: match.posted?.from ?? 0,
      pictures: !message || mayHavePicture(message),
      now: this.service.now(),
      calledIt: await whoCalledIt(this.service, match),
      // A board that was just posted mentions the captain whom it calls, where a redraw has their name.
      pinged: SEATS.filter((seat) => message?.content.includes(`<@${userAt(match, seat)}>`)),
      aim: message && aimOn(message, view, view.turn),
    });
  }

  #ownBoard(match: MatchHandle, view: View<Seat>, message: Message): Post {
    const t = wordsIn('en-US');
    const { dm, text } = match.captains[view.viewer];
    const lastMoveAt = match.gunners.at(-1)?.firedAt.getTime() ?? Number.NEGATIVE_INFINITY;
    const board = privateBoard(match, view, {
      t,
      pictures: !text && mayHavePicture(message),
      offersDm: dm !== 'on' && !hasCrew(match) && !message.channel.owner,
      aim: aimOn(message, view, view.viewer),
      // Whether a gunner must wait depends on who else has started to aim, which only the bot remembers.
      mustWait:
        this.service.now().getTime() < lastMoveAt + FOLLOW_UP && !message.content.includes(t('own.turn')),
    });
    const reminds = !message.ephemeral && !view.ending && view.turn === view.viewer && match.clock.reminded;
    return reminds ? { ...board, content: lines(t('dm.reminder'), board.content) } : board;
  }

  /** Each person's last used board, passing over those that say that they were replaced unless all do. */
  #newestBoards(match: MatchHandle): [View<Seat>, Message][] {
    const replaced = wordsIn('en-US')('own.replaced');
    const isKept = ({ content }: Message): number => Number(!content.includes(replaced));
    const own = [...(this.#about.get(match.id) ?? [])].filter(({ ephemeral }) => ephemeral);
    const places = new Map(own.map(({ origin, channel }) => [origin.answers, channel.id]));
    return [...places].flatMap(([reader, channelId]) => {
      const view = reader && match.seenBy({ id: reader.id, channelId });
      if (!view) return [];
      // A board is known by its title, since one that shows a result may have no buttons.
      const title = titleOf(match, view);
      const newest = (this.#privateTo.get(reader) ?? [])
        .filter(({ content }) => withoutLinks(content).split('\n')[0] === title)
        .sort((a, b) => isKept(a) - isKept(b) || this.#usedAt(a) - this.#usedAt(b))
        .at(-1);
      return newest ? [[view, newest]] : [];
    });
  }

  /** Whether a private board has rightly stopped following, and says nothing that could be out of date. */
  #hasRetired(match: MatchHandle, view: View<Seat>, message: Message): boolean {
    const t = wordsIn('en-US');
    const title = titleOf(match, view);
    const says = (text: string): boolean => withoutLinks(message.content) === text;
    const ownMoves = view.volleys.filter(({ seat }) => seat === view.viewer).length;
    const unusedFor = this.discord.settings.now() - this.#usedAt(message);
    return (
      message.files.length === 0 &&
      ((says(title) && ownMoves >= FOLDS_AFTER) ||
        (says(lines(title, t('own.frozen'))) && unusedFor >= FREEZES_AFTER))
    );
  }

  #usedAt(message: Message): number {
    return this.lastUseOf(message.id)?.createdAt ?? message.postedAt;
  }
}

/** The buttons that only a live card or board has. Pings and results lead to a match too. */
const LIVE_ACTIONS = ['accept', 'panel', 'column', 'takeAim', 'join', 'quit'];

/** Each button's id, split into its action and its arguments. */
function idsOn({ rows }: Pick<Message, 'rows'>): string[][] {
  return rows.flatMap(({ components }) => components.map(({ custom_id = '' }) => custom_id.split(':')));
}

/** A private board's first line, without its link, which leads to whichever public board was live then. */
function titleOf(match: MatchHandle, { viewer }: View<Seat>): string {
  return withoutLinks(textOf(publicly({ content: privateTitle(wordsIn('en-US'), match, viewer) })));
}

function withoutLinks(text: string): string {
  return text.replaceAll(/https:\S+/g, '');
}

function mayHavePicture({ files, channel }: Message): boolean {
  return files.length > 0 || !channel.guild || channel.permits(channel.world.bot, 'AttachFiles');
}

/**
 * A turn's clock starts when its board has arrived, so the board may name a deadline a little sooner than the
 * saved one. It may never name a later one.
 */
function deadlineOn(message: Message | undefined, saved: Date | null): Date | null {
  const named = Number(/<t:(\d+):R>/.exec(message?.content ?? '')?.[1]) * SECOND;
  const early = Number(saved) - named;
  return early >= 0 && early <= LONGEST_ANNOUNCEMENT ? new Date(named) : saved;
}

/**
 * The bot keeps an aim in memory, so this reads it from the buttons. Whatever is no longer legal is left out,
 * so that a board which still shows it differs from its drawing.
 */
function aimOn({ buttons }: Message, view: View, seat: Seat): Aim | undefined {
  const columns = buttons.filter(({ custom_id }) => custom_id?.startsWith('column:'));
  const open = columns.find(({ style }) => style === ButtonStyle.Success);
  const id = (open ?? columns[0])?.custom_id;
  if (!id) return undefined;
  const [, , , picks, column, weapon] = id.split(':');
  const free = untried(view.grids[other(seat)]);
  return {
    column: open ? Number(column) : null,
    picks: decodeCells(picks).filter((pick) => free.some((cell) => sameCell(cell, pick))),
    weapon: affordable(view, seat).find((each) => each === weapon),
  };
}

async function drawing(
  kind: Drawing['kind'],
  message: Message | undefined,
  post: Post | null,
): Promise<Drawing> {
  return {
    kind,
    messageId: message?.id ?? '',
    shown: message ? shownOn(message) : BLANK,
    fresh: post ? await faceOf(post) : BLANK,
  };
}

/** A notice under a board is an embed, and is left out because it is not drawn from the saved state. */
function shownOn({ content, rows, files }: Message): Face {
  return {
    text: content.split('\n'),
    buttons: rows.flatMap(controlsIn),
    files: files.map(({ name, description, bytes }) => fileLine(name, description, bytes)),
  };
}

async function faceOf(post: Post): Promise<Face> {
  return {
    text: textOf(post).split('\n'),
    buttons: (post.rows ?? []).flatMap(controlsIn),
    files: ((await post.files?.draw()) ?? []).map(({ name, alt, data }) => fileLine(name, alt, data)),
  };
}

/** A post's text as Discord keeps it. */
function textOf(post: Post): string {
  return (payloadOf(post, null).body.content ?? '').trim();
}

function controlsIn({ components }: { readonly components: readonly object[] }, row: number): string[] {
  const fields = ['custom_id', 'label', 'style', 'disabled', 'placeholder', 'options', 'value'];
  return components.map((each) => `row ${row + 1} ${JSON.stringify(each, fields).replaceAll('"', '')}`);
}

function fileLine(name: string, alt: string | undefined, bytes: Buffer | undefined): string {
  const hash = createHash('sha1').update(bytes ?? '');
  return `${name} ${hash.digest('hex').slice(0, 8)} ${alt}`;
}
