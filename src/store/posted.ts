import { z } from 'zod';
import { PHASES } from '../game/match.js';
import { seatSchema } from '../game/schema.js';

const messageSchema = z.object({ channelId: z.string(), messageId: z.string() });

/** A public message, and what it was posted to report: the volleys from `from` up to `to`. */
const reportSchema = messageSchema.extend({
  phase: z.enum(PHASES),
  from: z.int(),
  to: z.int(),
  reminder: z.boolean(),
});

/** A captain who is waited for, and the move of theirs that was their last when the wait began. */
const waitSchema = z.object({ seat: seatSchema, after: z.string().nullable() });

/** What a match has in its channel: one live message, and any ping that goes with it. */
const postedSchema = reportSchema.extend({
  /** The volleys of the typed shot that the message answers. */
  typed: z.tuple([z.int(), z.int()]).optional(),
  /** A ping or reminder that has not been answered. */
  ping: messageSchema.extend({ waits: z.array(waitSchema) }).optional(),
  /** A ping that is held back until `at`, since its captain has only just moved. */
  held: waitSchema.extend({ at: z.number() }).optional(),
  /** When the message stops being true although nothing has happened, and must be redrawn. */
  staleAt: z.number().optional(),
  /** When a crew's board was last edited. */
  editedAt: z.number().optional(),
  /** Written by 1.0.0 only: an earlier board that still has its buttons. */
  spared: reportSchema.optional(),
});

const compiledSchema = z.compile(postedSchema);

export type MessageRef = Readonly<z.infer<typeof messageSchema>>;
export type Report = Readonly<z.infer<typeof reportSchema>>;
export type Wait = Readonly<z.infer<typeof waitSchema>>;
export type Posted = Readonly<z.infer<typeof postedSchema>>;

/** When a match must be announced again with no change: to send a held ping, or to redraw its board. */
export function nextAnnouncement(posted: Posted | null): number | undefined {
  return posted?.held?.at ?? posted?.staleAt;
}

export function decodePosted(posted: string | null): Posted | null {
  return posted === null ? null : compiledSchema.parse(JSON.parse(posted));
}
