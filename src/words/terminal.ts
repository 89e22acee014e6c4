import { type Cell, cellName } from '../game/cell.js';
import { type Shot, type Volley, wrecksAmong } from '../game/match.js';
import { berthText } from '../game/notation.js';
import { type Rules, watersOf } from '../game/rules.js';
import { other, type Seat } from '../game/seat.js';
import type { Berth } from '../game/vessel.js';
import { WEAPON_NAMES, WEAPONS, type Weapon } from '../game/weapons.js';
import { counted, MODE_NAMES, shotResult, VESSEL_EXAMPLES, vesselName } from './game.js';

const captain = (seat: Seat): string => `Captain ${seat + 1}`;
const player = (seat: Seat): 'PlayerA' | 'PlayerB' => (seat === 0 ? 'PlayerA' : 'PlayerB');
const shotAt = (rules: Rules, shot: Shot): string => `${cellName(shot.cell)}: ${shotResult(rules, shot)}`;
const helpLine = (typed: string, does: string): string => `  ${typed.padEnd(13)}${does}`;
const exampleText = (rules: Rules, example: Berth | null): string =>
  example ? berthText(rules, example) : VESSEL_EXAMPLES[rules.shape];

const TURNS: Readonly<Record<Rules['turn'], string>> = {
  'one-shot': 'One shot a turn.',
  salvo: 'One shot a turn for each of your vessels afloat.',
  'until-miss': 'Fire until you miss.',
};

const PATTERNS: Readonly<Record<Weapon, string>> = {
  torpedo: 'the cell, then each to its right until its first new hit',
  bomb: 'the cell and its four neighbours',
  barrage: 'the 3×3 square round the cell',
};

const WEAPON_RULES = [
  'Each miss earns a charge. Spend charges on a weapon in place of a plain shot:',
  ...WEAPON_NAMES.map((weapon) =>
    helpLine(`${weapon} B2`, `${counted(WEAPONS[weapon].cost, 'charge')}: ${PATTERNS[weapon]}`),
  ),
];

/** A weapon's whole move, as in `a bomb at E5. E4: Hit! E5: Hit!`. Null for plain shots. */
function weaponMove(rules: Rules, { weapon, aim, shots }: Volley): string | null {
  if (!weapon || !aim) return null;
  const hits = shots.filter(({ outcome }) => outcome !== 'miss');
  const ships = wrecksAmong(shots).map(({ slot }) => vesselName(rules, slot));
  const result =
    ships.length > 1
      ? `Hit ${hits.map(({ cell }) => cellName(cell)).join(', ')}! ${ships.length} vessels sunk! ${ships.join(', ')}.`
      : hits.map((shot) => shotAt(rules, shot)).join(' ');
  return `a ${weapon} at ${cellName(aim)}. ${result || 'Miss.'}`;
}

export const HOT_SEAT = {
  rules: ({ mode, size, turn, touching, weapons }: Rules): string[] => [
    `${MODE_NAMES[mode]}, ${size}×${size}. ${TURNS[turn]}${touching ? '' : ' Vessels may not touch.'}`,
    ...(weapons ? WEAPON_RULES : []),
  ],
  computer: (level: string): string => `${captain(1)} is the computer (${level}).`,
  howToPlace: (rules: Rules, example: Berth | null): string =>
    `Type a vessel like ${exampleText(rules, example)}, or random, undo, clear or save FILE.`,
  placingHelp: (rules: Rules, example: Berth | null): string[] => [
    helpLine(
      exampleText(rules, example),
      rules.shape === 'line'
        ? 'Place a vessel: cell, length, H (across) or V (down)'
        : 'Place a vessel: top-left cell, size',
    ),
    helpLine('random', 'Place the rest of your fleet'),
    helpLine('undo, clear', 'Take back the last vessel, or all'),
  ],
  firingHelp: (rules: Rules, seat: Seat): string[] => [
    helpLine(
      cellName({ x: watersOf(rules, other(seat)).x, y: 1 }),
      rules.turn === 'salvo' ? 'Fire at a cell. Put a whole volley on one line' : 'Fire at a cell',
    ),
  ],
  promptHelp: [helpLine('save FILE', 'Save, and play on'), helpLine('quit', 'Leave without saving')],
  place: (seat: Seat, lengths: readonly number[]): string =>
    `${captain(seat)}, place a vessel [${lengths.toSorted((a, b) => a - b).join(', ')}]: `,
  fire: (seat: Seat): string => `${captain(seat)}, fire at: `,
  volley: (size: number): string => `Your volley is ${size} cells. Name them all on one line.`,
  armed: (weapons: readonly Weapon[]): string =>
    `You can afford: ${weapons.map((weapon) => `${weapon} (${WEAPONS[weapon].cost})`).join(', ')}.`,
  results(rules: Rules, volley: Volley): string[] {
    const [{ shots }, move] = [volley, weaponMove(rules, volley)];
    if (move) return [`You fired ${move}`];
    return shots.map((shot) => (shots.length === 1 ? shotResult(rules, shot) : shotAt(rules, shot)));
  },
  incoming(rules: Rules, volley: Volley): string[] {
    const [{ seat, shots }, move] = [volley, weaponMove(rules, volley)];
    if (move) return [`${captain(seat)} fired ${move}`];
    return shots.map((shot) => `${captain(seat)} fired at ${shotAt(rules, shot)}`);
  },
  charges: (count: number): string => counted(count, 'charge'),
  ownGrid: 'Your fleet',
  targetGrid: 'Enemy waters',
  gridOf: captain,
  afloat: (count: number): string => `${count} afloat`,
  legend: 'S vessel   X hit   # sunk   o miss',
  passOn: (seat: Seat): string => `Press Enter, then pass the keyboard to ${captain(seat)}. `,
  takeOver: (seat: Seat): string => `${captain(seat)}, press Enter when only you can see the screen. `,
  wins: (seat: Seat): string => `${captain(seat)} wins!`,
  left: 'The game was left unfinished.',
  saveWhere: 'Name the file, like: save game.json',
  saved: (path: string): string => `Saved. To resume: harbor-clash play --load "${path}"`,
} as const;

export const OPTIONS = {
  oneOf: (option: string, names: readonly string[]): string =>
    `The ${option} must be one of ${names.join(', ')}.`,
  badComputer: (levels: readonly string[]): string =>
    `The computer must be one of ${levels.join(', ')}, or a strategy with a name and an aim function.`,
  badSeed: 'The seed must be a whole number.',
  loadAlone: 'A saved game brings its own rules, opponent and seed. Give none of them with it.',
} as const;

export const STRATEGY = {
  threw: (name: string, message: string): string => `The strategy "${name}" threw an error: ${message}`,
  illegal: (name: string, reason: string): string => `The strategy "${name}" broke the rules. ${reason}`,
  malformed: (name: string): string =>
    `The strategy "${name}" returned no move. From aim it must be [{ x, y }], from order { cells, weapon }, and from place [{ x, y, length, direction }], with no promise.`,
} as const;

export const FILES = {
  cannotRead: (path: string, cause: string): string => `Cannot read ${path}: ${cause}.`,
  cannotLoad: (path: string, cause: string): string => `Cannot load ${path}: ${cause}`,
  cannotSave: (path: string, cause: string): string => `Cannot save to ${path}: ${cause}. The game goes on.`,
  tooLarge: (bytes: number): string => `it is over the limit of ${bytes / 1e6} MB`,
  inTheWay: 'that file is not a saved game, so it was left alone',
  notJson: 'it is not valid JSON. It may be cut short, or be no saved game.',
  notASave: 'it is not a saved game of Harbor Clash.',
  newer: 'it was saved by a newer release. Upgrade Harbor Clash.',
  malformed: (field: string): string => `it is damaged at ${field}.`,
  needsStrategy: (name: string): string =>
    `it was played against the strategy "${name}". Load it from a program, with that strategy as the computer.`,
  badRules: 'its rules are those of no mode.',
  illegal: (reason: string): string => `it holds a game that the rules forbid. ${reason}`,
  inconsistent: 'its results do not follow from its fleets and shots.',
} as const;

/** By the system's error code. */
export const FILE_FAULTS: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such file or folder',
  ENOTDIR: 'there is no such folder',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
  ENOSPC: 'the disk is full',
};

const EXAMPLE_SHIP = 'addShip("SH1", 2, 1, 5, 4, 4)';

export const SPLIT_SEA = {
  welcome: `Calls: initGame(6), ${EXAMPLE_SHIP}, viewBattleField(), startGame()\nCtrl+D leaves.`,
  prompt: '>> ',
  player,
  mark: (seat: Seat, id: string): string => `${seat === 0 ? 'A' : 'B'}-${id}`,
  missile: (seat: Seat, { x, y }: Cell, result: string): string =>
    `${player(seat)}'s turn: Missile fired at (${x}, ${y}). ${result}`,
  miss: '"Miss"',
  hit: (owner: Seat, id: string): string => `"Hit". ${player(owner)}'s ship with id "${id}" destroyed.`,
  wins: (seat: Seat): string => `Game over. ${player(seat)} wins.`,
  error: (message: string, line?: number): string => `Error${line ? ` on line ${line}` : ''}: ${message}`,

  noGame: 'There is no battlefield yet. Call initGame(N) first.',
  alreadySetUp: 'The battlefield is already set up. Play it with startGame() before calling initGame again.',
  over: 'The game is over. Call initGame(N) for another.',
  noShips: `There are no ships. Add one first, like ${EXAMPLE_SHIP}.`,
  badId: (max: number): string => `An id is 1 to ${max} printable characters, like "SH1".`,
  repeatedId: (id: string): string => `There is already a ship with id "${id}".`,
  tooManyShips: (max: number): string => `Each player can have at most ${max} ships.`,
  badShipSize: (max: number): string =>
    `A ship's size must be a whole number from 1 to ${max} on this battlefield.`,
  badCentre: "A ship's centre must be two whole numbers for each player.",
  outside: (seat: Seat, from: Cell, to: Cell): string =>
    `${player(seat)}'s ship would leave that player's half. At this size, its centre needs x from ${from.x} to ${to.x} and y from ${from.y} to ${to.y}.`,
  overlap: (seat: Seat): string => `${player(seat)}'s ship would overlap another.`,
  badStrategy: (name: string, code: string): string => `The strategy "${name}" broke the rules: ${code}.`,

  emptyFile: (path: string): string => `${path} is empty. Put calls in it, beginning with initGame(N).`,
  tooLong: (max: number): string => `That line is too long. The limit is ${max} characters.`,
  notACall: `That is not a call. Use initGame(6), ${EXAMPLE_SHIP}, viewBattleField() or startGame().`,
  badArguments: (name: string, parameters: readonly string[]): string =>
    `${name} takes ${counted(parameters.length, 'value')}: ${name}(${parameters.join(', ')}).`,
  notANumber: (parameter: string): string => `${parameter} must be a whole number.`,
} as const;
