/**
 * @typedef {import('zod').infer<typeof import('../schemas.js').gameSchema>} Game
 * @typedef {import('../../game/cell.js').Cell} Cell
 */

/** @type {Record<string, Cell>} */
const STEPS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** @type {(x: number) => string} */
const columnName = (x) =>
  (x < 26 ? '' : columnName(Math.floor(x / 26) - 1)) + String.fromCharCode(65 + (x % 26));

/** @type {(cell: Cell) => string} */
export const cellName = ({ x, y }) => `${columnName(x)}${y + 1}`;

/** @type {(tag: string, className: string, text?: string) => HTMLElement} */
export const make = (tag, className, text = '') =>
  Object.assign(document.createElement(tag), { className, textContent: text });

/** The grid of buttons. One of them at a time is in the tab order, and the arrow keys choose which. */
export class Sea {
  /** @type {HTMLElement[][]} */
  #rows = [];
  /** @type {Cell} */
  #aim = { x: 0, y: 0 };

  /**
   * @param {HTMLElement} element
   * @param {(cell: Cell) => void} fire
   */
  constructor(element, fire) {
    this.element = element;
    this.fire = fire;
    // The arrows aim from anywhere on the page, except in a field, where they already have a use.
    document.addEventListener('keydown', (event) => {
      const step = STEPS[event.key];
      const typing = event.target instanceof HTMLInputElement;
      if (!step || typing || event.altKey || event.metaKey || this.#rows.length === 0) return;
      event.preventDefault();
      this.#aimAt({ x: this.#aim.x + step.x, y: this.#aim.y + step.y });
      this.#at(this.#aim)?.focus();
    });
  }

  /** @type {() => void} */
  clear() {
    this.#rows = [];
    this.element.replaceChildren();
  }

  /** @type {(game: Game) => void} */
  show({ boardSize, shots, sunkShips }) {
    const steps = [...Array(boardSize).keys()];
    this.#rows = steps.map((y) => steps.map((x) => this.#button({ x, y })));
    this.element.style.setProperty('--size', `${boardSize}`);
    this.element.replaceChildren(
      make('span', 'label column row'),
      ...steps.map((x) => make('span', 'label column', columnName(x))),
    );
    for (const [y, row] of this.#rows.entries())
      this.element.append(make('span', 'label row', `${y + 1}`), ...row);
    for (const shot of shots) this.mark(shot, shot.outcome);
    for (const { cells } of sunkShips) this.wreck(cells);
    this.#aimAt({ x: 0, y: 0 });
  }

  /** @type {(cell: Cell, outcome: string, shape?: string) => void} */
  mark(cell, outcome, shape = '') {
    const button = this.#at(cell);
    button?.setAttribute('class', `${outcome} ${shape}`);
    button?.setAttribute('aria-label', `${cellName(cell)}, ${outcome}`);
  }

  /** @type {(cells: Cell[]) => void} */
  wreck(cells) {
    const lie = cells[0]?.y === cells.at(-1)?.y ? 'across' : 'down';
    for (const [index, cell] of cells.entries()) {
      const ends = [index === 0 ? 'first' : '', index === cells.length - 1 ? 'last' : ''];
      this.mark(cell, 'sunk', [lie, ...ends].join(' '));
    }
  }

  /** @type {(cell: Cell) => HTMLElement | undefined} */
  #at({ x, y }) {
    return this.#rows[y]?.[x];
  }

  /** @type {(cell: Cell) => void} */
  #aimAt(cell) {
    const button = this.#at(cell);
    if (!button) return;
    this.#at(this.#aim)?.setAttribute('tabindex', '-1');
    this.#aim = cell;
    button.tabIndex = 0;
  }

  /** @type {(cell: Cell) => HTMLElement} */
  #button(cell) {
    const button = Object.assign(make('button', ''), { tabIndex: -1 });
    button.setAttribute('aria-label', cellName(cell));
    button.toggleAttribute('data-odd', (cell.x + cell.y) % 2 === 1);
    button.addEventListener('click', () => {
      this.#aimAt(cell);
      this.fire(cell);
    });
    return button;
  }
}
