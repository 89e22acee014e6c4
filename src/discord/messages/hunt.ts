import type { Seat } from '../../game/seat.js';
import type { View } from '../../game/view.js';
import { drawPrivate } from '../../render/index.js';
import type { Hunter, Ranked } from '../../service/leaderboard.js';
import type { Table } from '../../service/table.js';
import { customId } from '../custom-id.js';
import type { Post } from '../transport/post.js';
import { HUNT } from '../words/hunt.js';
import { LABELS } from '../words/labels.js';
import { aimRows, FRESH_AIM } from './aim.js';
import { buttonRows, lines, Success } from './components.js';
import type { Look } from './own-board.js';
import { CAPTION, pictured } from './pictured.js';

/** `best` is the hunter's entry on the leaderboard that this hunt counts toward. */
export function huntBoard(
  table: Table,
  view: View<Seat>,
  look: Look,
  best: Ranked<Hunter> | null,
): Promise<Post> {
  const { pictures, notice, aim = FRESH_AIM } = look;
  const { rules, ending, grids } = view;
  const { shots } = grids[1];
  const last = shots.at(-1);
  const won = ending?.winner === 0;
  const text = (): string =>
    lines(
      notice,
      HUNT.title(table),
      last ? HUNT.shot(rules, last, shots.length) : HUNT.goal(rules),
      HUNT.status(view),
      won && HUNT.standing(table, best),
    );
  const giveUp = { id: customId('leave', table.id), label: LABELS.giveUp };
  const share = won
    ? buttonRows({ id: customId('share', table.id), label: LABELS.share, style: Success })
    : [];
  return pictured(view, pictures ? () => drawPrivate(view, CAPTION) : null, text, {
    rows: ending ? share : aimRows(table.id, view, 0, aim, [giveUp]),
  });
}

/** It shows no position, so a seed can be passed on unspoiled. */
export function sharedHunt(table: Table, best: Ranked<Hunter> | null): Post {
  const view = table.spectate();
  return {
    content: lines(
      HUNT.shared(table, view),
      HUNT.squares(view),
      HUNT.standing(table, best),
      HUNT.invite(table),
    ),
  };
}
