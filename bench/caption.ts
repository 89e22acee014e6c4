import { wordsIn } from '../src/locales/words.js';
import type { Caption } from '../src/render/index.js';

export const CAPTION: Caption = {
  names: [
    { name: 'Blue Heron', username: 'heron' },
    { name: 'Sea Fox', username: 'seafox' },
  ],
  number: 12,
  t: wordsIn('en'),
};
