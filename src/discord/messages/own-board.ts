import type { Seat } from '../../game/seat.js';
import type { View } from '../../game/view.js';
import { drawPrivate, drawPublic } from '../../render/index.js';
import type { Table } from '../../service/table.js';
import { customId } from '../custom-id.js';
import type { Post } from '../transport/post.js';
import { LABELS } from '../words/labels.js';
import { endingLine, summary } from '../words/match.js';
import { BOARD } from '../words/private.js';
import { type Aim, aimRows, FRESH_AIM } from './aim.js';
import { lines } from './components.js';
import { shortened, volleyLines } from './log.js';
import { panelRows, panelText } from './panel.js';
import { CAPTION, pictured } from './pictured.js';

export interface Look {
  readonly pictures: boolean;
  readonly aim?: Aim;
  /** A first line, such as why a press did nothing. */
  readonly notice?: string | undefined;
  /** False leaves out the buttons. */
  readonly controls?: boolean;
  readonly offersDm?: boolean;
}

const RECENT_ROOM = 400;

/** A captain's own view, in any phase after the challenge. It shows their fleet: never make it public. */
export function ownBoard(table: Table, view: View<Seat>, look: Look): Promise<Post> {
  const { pictures, aim = FRESH_AIM, notice, controls = true, offersDm } = look;
  const extras = offersDm ? [{ id: customId('dm'), label: LABELS.dm }] : [];
  const draw = pictures ? () => drawPrivate(view, CAPTION) : null;
  if (view.phase === 'placement') {
    return pictured(view, draw, () => lines(notice, panelText(table, view)), {
      rows: panelRows(table, view, extras),
    });
  }
  const { ending, viewer } = view;
  const status = ending ? endingLine(table, view, ending) : BOARD.turn(table, view);
  return pictured(view, draw, () => lines(notice, BOARD.title(table, viewer), ...recent(table), status), {
    rows: ending || !controls ? [] : aimRows(table.id, view, viewer, aim, extras),
  });
}

export async function spectatorsBoard(table: Table, { pictures, notice }: Look): Promise<Post> {
  const view = table.spectate();
  const status = view.ending ? endingLine(table, view, view.ending) : summary(table, null);
  if (!view.grids.every(({ ready }) => ready)) return { content: status };
  const text = (): string => lines(notice, ...recent(table), status);
  return pictured(view, pictures ? () => drawPublic(view, CAPTION) : null, text, {});
}

function recent(table: Table): string[] {
  return shortened(volleyLines(table, Math.max(0, table.spectate().volleys.length - 2)), RECENT_ROOM);
}
