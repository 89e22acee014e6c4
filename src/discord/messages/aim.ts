import { cellName, sameCell } from '../../game/cell.js';
import { other, type Seat } from '../../game/seat.js';
import { affordable, legalAims, untried, type View, volleySize } from '../../game/view.js';
import { WEAPON_NAMES, WEAPONS, type Weapon } from '../../game/weapons.js';
import type { Words } from '../../locales/words.js';
import type { Activity } from '../../service/service.js';
import { pickerRows } from '../parts/cell-picker.js';
import { button, buttonRows, type Choice, Danger, PER_ROW, Secondary, Success } from '../parts/components.js';
import { customId, encodeCells } from '../parts/custom-id.js';
import type { Row } from '../transport/post.js';

/** How far a captain has got in choosing a volley. Each button's id carries it, so a restart loses nothing. */
export type Aim = Readonly<NonNullable<Activity['aim']>>;

/** A newly shown board has no column open, so the second half of a double tap cannot fire. */
export const NO_AIM: Aim = { column: null, picks: [] };

/**
 * The column that a captain last aimed at stays open, which makes many shots one tap. The cell under
 * their thumb is then one that they have fired at, so a double tap fires nothing.
 */
export function lastAim({ volleys }: View, seat: Seat): Aim {
  const last = volleys.findLast((volley) => volley.seat === seat);
  return { column: (last?.aim ?? last?.shots.at(-1)?.cell)?.x ?? null, picks: [] };
}

/** With weapons this is always one short line, so that arming one does not move the buttons. */
export function howToAim(t: Words, view: View, aim?: Aim): string {
  if (aim?.weapon) return weaponLine(t, aim.weapon);
  return view.rules.weapons ? t('board.howToArm') : t('board.howToAim', { count: volleySize(view) });
}

export function weaponLine(t: Words, weapon: Weapon): string {
  return t(`board.${weapon}`, { weapon: t(`weapon.${weapon}`) });
}

/** The armed weapon's button names no weapon, so that another tap on it disarms. */
function weaponButtons(
  t: Words,
  matchId: string,
  view: View,
  seat: Seat,
  armed: Weapon | undefined,
): Choice[] {
  const usable = view.turn === seat ? affordable(view, seat) : [];
  return (view.rules.weapons ? WEAPON_NAMES : []).map((weapon) => ({
    id: customId('arm', matchId, view.volleys.length, weapon === armed ? '' : weapon),
    label: `${t(`weapon.${weapon}`)} ⚡${WEAPONS[weapon].cost}`,
    style: weapon === armed ? Success : Secondary,
    disabled: !usable.includes(weapon),
  }));
}

/** The buttons with which `seat` fires, followed by a row with any weapons and `extras`. */
export function aimRows(
  t: Words,
  matchId: string,
  view: View,
  seat: Seat,
  aim: Aim,
  extras: readonly Choice[],
): Row[] {
  const { column, picks, weapon } = aim;
  const target = view.grids[other(seat)];
  const [volleyCount, picked] = [view.volleys.length, encodeCells(picks)];
  const armed = weapon ? [weapon] : [];
  const picker = pickerRows(t, {
    waters: target.waters,
    free: legalAims(target, weapon),
    column,
    picks,
    cellStyle: Danger,
    isWaiting: view.turn !== seat,
    columnId: (x) => customId('column', matchId, volleyCount, picked, x, ...armed),
    cellId: (cell) => customId('cell', matchId, volleyCount, picked, encodeCells([cell]), ...armed),
  });
  const size = volleySize(view);
  const names = Array.from({ length: size }, (_, nth) => (picks[nth] ? cellName(picks[nth]) : '__'));
  const volley: Choice[] = [
    button(t, 'columns', [matchId, volleyCount, ''], { disabled: picks.length === 0 }),
    { id: 'volley', label: `${picks.length}/${size}: ${names.join(' ')}`, disabled: true },
  ];
  // The volley's buttons are shown even before the first pick. Adding them later could add a row, and move
  // the cells under the captain's thumb.
  const showsVolley = size > 1 && view.turn === seat && extras.length + volley.length <= PER_ROW;
  const weapons = weaponButtons(t, matchId, view, seat, weapon);
  return [...picker, ...buttonRows(...weapons, ...extras, ...(showsVolley ? volley : []))];
}

/** What can still be fired of an aim. A volley is never left full, since only a tap on a cell fires it. */
export function legalAim(view: View<Seat>, { column, picks, weapon }: Aim): Aim {
  const free = picks.length > 0 ? untried(view.grids[other(view.viewer)]) : [];
  const usable = view.turn === view.viewer ? affordable(view, view.viewer) : [];
  return {
    column,
    picks: picks.filter((pick) => free.some((cell) => sameCell(cell, pick))).slice(0, volleySize(view) - 1),
    weapon: usable.find((each) => each === weapon),
  };
}
