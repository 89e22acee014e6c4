import { createCanvas, loadImage } from '@napi-rs/canvas';
import { after } from '../../bench/battles.js';
import { newMatch, turnOf } from '../../src/game/match.js';
import { parseOrder } from '../../src/game/notation.js';
import { seatsWithFleets } from '../../src/game/rules.js';

export { CAPTION } from '../../bench/caption.js';

export const named = (name, username = null) => ({ name, username });

/** `B7` */
export const cell = (name) => ({ x: name.charCodeAt(0) - 65, y: Number(name.slice(1)) - 1 });

/** `B2 3 H` */
function berth(text) {
  const [at, length, direction = 'H'] = text.split(' ');
  return { ...cell(at), length: Number(length), direction };
}

export const placing = (rules, seat, berths) =>
  after(newMatch(rules), { type: 'accept' }, { type: 'place', seat, berths: berths.map(berth) });

/** A battle between given fleets. Each volley is typed, like `A1 B2` or `bomb E5`, fired by whoever is next. */
export function played(rules, fleets, volleys = []) {
  const setUp = seatsWithFleets(rules).flatMap((seat) => [
    { type: 'place', seat, berths: fleets[seat].map(berth) },
    { type: 'ready', seat },
  ]);
  return volleys.reduce(
    (match, order) => after(match, { type: 'fire', seat: turnOf(match), ...parseOrder(order, rules).value }),
    after(newMatch(rules), { type: 'accept' }, ...setUp),
  );
}

/** Read back by Skia, which shares no code with our encoders. */
export async function decode(bytes) {
  const image = await loadImage(bytes);
  const { width, height } = image;
  const pen = createCanvas(width, height).getContext('2d');
  pen.drawImage(image, 0, 0);
  const data = Buffer.from(pen.getImageData(0, 0, width, height).data);
  const at = (x, y) => `#${data.toString('hex', (y * width + x) * 4, (y * width + x) * 4 + 3)}`;
  return { width, height, data, at };
}

/** The stamps that do not lie wholly inside their scene. */
export const astray = ({ width, height, stamps }) =>
  stamps.filter(({ art, x, y }) => !(x >= 0 && y >= 0 && x + art.width <= width && y + art.height <= height));

/** The characters set in a scene, in order, in one colour or in all. */
export const lettersOf = ({ stamps }, colour = '\\w+') =>
  stamps.map(({ art }) => new RegExp(`^glyph \\d+ ${colour} (.)$`, 'u').exec(art.key)?.[1]).join('');
