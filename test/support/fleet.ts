/**
 *    A B C D
 *  1 ■ ■ ■ ■
 *  3 ■ ■ ■
 *  5 ■ ■ ■
 *  7 ■ ■
 */
export const FLEET = 'A1 4 H, A3 3 H, A5 3 H, A7 2 H';
export const HITS = 'A1 B1 C1 D1 A3 B3 C3 A5 B5 C5 A7 B7'.split(' ');
export const MISSES = 'H1 H2 H3 H4 H5 H6 H7 H8 G1 G2 G3 G4'.split(' ');
