import { cellName } from '../../game/cell.js';
import { other } from '../../game/seat.js';
import { openHits, type View } from '../../game/view.js';
import type { Words } from '../../locales/words.js';
import { boardText } from '../../render/index.js';
import type { NamedListing } from '../../service/handle.js';
import { captionOf, nameOf } from '../parts/names.js';
import type { Line } from '../parts/text.js';

/**
 * What a board's picture shows, in sentences. `news` is whose turn it is and the last results. A board in
 * words is long, so messages put the news last, where it stays in sight of the buttons.
 */
export function boardInWords(t: Words, match: NamedListing, view: View): { news: string; fleets: string } {
  const [news = '', ...fleets] = boardText(view, captionOf(t, match, true)).split('\n');
  return { news, fleets: fleets.join('\n') };
}

/** The part of the news that reports do not give: the hits that the captain on turn has yet to finish. */
export function followUpLine(t: Words, match: NamedListing, { rules, grids, turn, ending }: View): Line {
  const hits = ending ? [] : openHits(rules, grids[other(turn)]).map(cellName);
  return hits.length > 0 && t('describe.followUp', { name: nameOf(t, match, turn), list: t.list(hits) });
}
