import type { Vocabulary } from '../../game/notation.js';
import type { Words } from '../../locales/words.js';

/** The words that a captain may type in their own language. */
export function vocabularyOf(t: Words): Vocabulary {
  const typed = (word: 'random' | 'clear' | 'across' | 'down' | 'to' | 'from'): string[] =>
    t(`typed.${word}`).split(/\s*[,，、]\s*/);
  return {
    random: typed('random'),
    clear: typed('clear'),
    across: typed('across'),
    down: typed('down'),
    to: typed('to'),
    from: typed('from'),
    ships: {
      patrol: [t('ship.patrol')],
      destroyer: [t('ship.destroyer')],
      cruiser: [t('ship.cruiser')],
      submarine: [t('ship.submarine')],
      battleship: [t('ship.battleship')],
      carrier: [t('ship.carrier')],
      dreadnought: [t('ship.dreadnought')],
    },
    weapons: { torpedo: [t('weapon.torpedo')], bomb: [t('weapon.bomb')], barrage: [t('weapon.barrage')] },
  };
}
