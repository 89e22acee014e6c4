import { cellName } from '../../src/game/cell.js';
import { openHarbor, SECOND } from './harbor.js';

/** A raid, with the computer's fleet read from the database so that a test can choose to hit or miss. */
export async function openRaid(options = {}, place = (harbor) => harbor.channel) {
  const harbor = await openHarbor({ userInstall: true });
  const { ann, run, press, pass, database } = harbor;
  const where = place(harbor);
  const { message: raid } = await run(ann, 'raid', { level: 'cadet', ...options }, where);

  const row = () =>
    database.run((db) => db.match.findFirst({ where: { kind: 'raid' }, orderBy: { number: 'desc' } }));
  const stored = async () => JSON.parse((await row()).snapshot).match;
  const { rules, fleets } = await stored();
  const hits = fleets[1].flatMap(({ x, y, length, direction }) =>
    Array.from({ length }, (_, nth) => cellName(direction === 'H' ? { x: x + nth, y } : { x, y: y + nth })),
  );
  const cells = Array.from({ length: rules.size ** 2 }, (_, nth) =>
    cellName({ x: nth % rules.size, y: Math.floor(nth / rules.size) }),
  );
  const aim = async (who) => (await press(who, 'Fire', raid)).message;
  return {
    ...harbor,
    raid,
    where,
    hits,
    misses: cells.filter((cell) => !hits.includes(cell)),
    aim,
    shoot: async (who, cell) => harbor.tap(who, cell, await aim(who)),
    crewMoves: async () => (await stored()).volleys.filter(({ seat }) => seat === 0).length,
    /** Waits out the pause between two edits of the public board. */
    shown: () => pass(2 * SECOND).then(() => raid.text),
  };
}
