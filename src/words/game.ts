import { columnName } from '../game/cell.js';
import { MIN_SIZE } from '../game/custom-rules.js';
import type { Shot } from '../game/match.js';
import type { Refusal } from '../game/refusal.js';
import type { Mode, Rules, Shape } from '../game/rules.js';
import { type VesselClass, vesselClass } from '../game/vessel.js';
import { WEAPON_NAMES } from '../game/weapons.js';

// The game's words for the terminal, HTTP and the library. None of them echoes what a player typed.

export const MODE_NAMES: Readonly<Record<Mode, string>> = {
  harbor: 'Harbor',
  classic: 'Classic',
  salvo: 'Salvo',
  'sea-battle': 'Sea battle',
  split: 'Split sea',
  arsenal: 'Arsenal',
  solo: 'Solo',
};

const OUTCOMES: Readonly<Record<Shot['outcome'], string>> = {
  miss: 'Miss.',
  hit: 'Hit!',
  sunk: 'Hit - vessel sunk!',
};

export const VESSEL_EXAMPLES: Readonly<Record<Shape, string>> = { line: 'B2 3 H', square: 'B2 3' };

const CLASS_NAMES: Readonly<Record<VesselClass, string>> = {
  patrol: 'Patrol boat',
  destroyer: 'Destroyer',
  cruiser: 'Cruiser',
  submarine: 'Submarine',
  battleship: 'Battleship',
  carrier: 'Carrier',
  dreadnought: 'Dreadnought',
};

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : plural}`;
}

/** Squares go by an id, lines by their class. */
export function vesselName(rules: Rules, slot: number): string {
  return rules.shape === 'square' ? `SH${slot + 1}` : CLASS_NAMES[vesselClass(rules, slot)];
}

export function shotResult(rules: Rules, shot: Shot): string {
  if (shot.outcome !== 'sunk') return OUTCOMES[shot.outcome];
  const { slot, length } = shot.wreck;
  const name = vesselName(rules, slot);
  return rules.shape === 'square'
    ? `${OUTCOMES.hit} ${name} (${length}×${length}) destroyed.`
    : `${OUTCOMES.sunk} ${name}, length ${length}.`;
}

export function explain(refusal: Refusal): string {
  const nth = 'nth' in refusal ? `\nThat was vessel ${refusal.nth} of those you typed; none was placed.` : '';
  return reason(refusal) + nth;
}

function columns(from: number, to: number): string {
  return `${columnName(from)}-${columnName(to)}`;
}

function howToPlace(shape: Shape): string {
  const parts =
    shape === 'line' ? 'a cell, a length and H (across) or V (down)' : 'the top-left cell and a size';
  return `Give ${parts}, like ${VESSEL_EXAMPLES[shape]}.`;
}

export function reason(refusal: Refusal): string {
  switch (refusal.code) {
    case 'bad-size':
      return `The size must be a whole number from ${MIN_SIZE} to ${refusal.max}.`;
    case 'odd-size':
      return 'A split sea needs an even size, so that each captain gets half.';
    case 'malformed-fleet':
      return 'A fleet is a list of whole lengths, like 5 4 3 3 2.';
    case 'empty-fleet':
      return 'The fleet is empty. Give at least one length, like 5 4 3 3 2.';
    case 'too-many-vessels':
      return `A fleet can have at most ${refusal.max} vessels.`;
    case 'bad-length':
      return `Every vessel's length must be from 1 to ${refusal.max} on a grid of this size.`;
    case 'too-dense':
      return 'That fleet is too dense to place. Use a larger size, or fewer or shorter vessels.';
    case 'too-long':
      return `Rejected: that is too long. The limit is ${refusal.max} characters.`;
    case 'malformed-cell':
      return 'Rejected: that is not a cell. Give a column letter and a row number, like B2.';
    case 'not-latin':
      return 'Rejected: columns are Latin letters. Type the cell with one, like B2.';
    case 'bad-column':
      return `Rejected: column must be ${columns(0, refusal.size - 1)}`;
    case 'bad-row':
      return `Rejected: row must be 1-${refusal.size}`;
    case 'malformed-vessel':
      return `Rejected: that is not a vessel. ${howToPlace(refusal.shape)}`;
    case 'missing-length':
      return `Rejected: the length is missing, or has no space before it. ${howToPlace(refusal.shape)}`;
    case 'missing-direction':
      return `Rejected: the direction is missing or unknown. ${howToPlace('line')}`;
    case 'diagonal':
      return `Rejected: that is not a vessel. ${howToPlace('line')}`;
    case 'ambiguous-vessel':
      return `Rejected: that could be two ends, or a direction and a length. ${howToPlace('line')}`;
    case 'length-not-left': {
      const left = refusal.left.length > 0 ? `Left to place: ${refusal.left.join(', ')}.` : 'All are placed.';
      return `Rejected: no vessel of length ${refusal.length} is left in your fleet. ${left}`;
    }
    case 'which-to-move':
      return `Rejected: more than one placed vessel has length ${refusal.length}. Name the one to move, or clear the grid.`;
    case 'leaves-grid':
      return 'Rejected: vessel would leave the grid';
    case 'leaves-half':
      return `Rejected: vessel must stay in your half, columns ${columns(refusal.from, refusal.to)}`;
    case 'overlap':
      return 'Rejected: vessel would overlap another';
    case 'touching':
      return 'Rejected: vessels may not touch in this match, even at a corner';
    case 'already-accepted':
      return 'That challenge has already been accepted.';
    case 'not-accepted':
      return 'The challenge has not been accepted yet.';
    case 'fleet-locked':
      return 'Your fleet is ready and locked. It can no longer be moved.';
    case 'fleet-incomplete':
      return `Your fleet is not complete. Left to place: ${refusal.left.join(', ')}.`;
    case 'nothing-placed':
      return 'There is nothing to undo: no vessel is placed.';
    case 'cannot-fit':
      return 'Could not fit the rest of your fleet round the vessels you placed. Undo one, or clear the grid.';
    case 'battle-not-begun':
      return 'The battle has not begun. Both fleets must be ready first.';
    case 'not-your-turn':
      return 'It is not your turn. Hold fire until your opponent has moved.';
    case 'stale-turn':
      return 'That button was for an earlier turn, so nothing was fired. Use the newest board.';
    case 'volley-size':
      return refusal.expected === 1
        ? `Fire at one cell this turn. You named ${refusal.given}.`
        : `Your volley is ${refusal.expected} cells, like A1 B2 C3. You named ${refusal.given}.`;
    case 'repeated-in-volley':
      return 'Your volley names the same cell twice. Give each cell once.';
    case 'own-waters':
      return `Those are your own waters. Fire at columns ${columns(refusal.from, refusal.to)}.`;
    case 'already-fired':
      return 'You already fired there. Choose another cell.';
    case 'no-weapons':
      return 'This mode has no weapons. Fire a plain shot.';
    case 'unknown-weapon':
      return `There is no such weapon. The weapons are ${WEAPON_NAMES.join(', ')}.`;
    case 'two-weapons':
      return 'A move fires one weapon. Name only one.';
    case 'too-few-charges':
      return `A ${refusal.weapon} costs ${refusal.cost} charges, and you have ${refusal.charges}. Each miss earns one.`;
    case 'nothing-in-reach':
      return 'From there it would reach only cells that you have already fired at. Aim elsewhere.';
    case 'known-water':
      return 'That cell is next to a wreck, so it is only water. Choose another cell.';
    case 'known-wreck':
      return 'That cell is part of a wreck. Choose another cell.';
    case 'match-over':
      return 'That match is over.';
  }
}
