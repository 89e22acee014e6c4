import { HarborClash } from '../../src/index.js';

/**
 * Written by release 1.0.0, and never to be edited or written again. Captain 2 is to fire.
 *
 *   A B C D      A B C D E F G
 * 1 X S S S    1 X . S . S . #
 * 3 S S S      2 S . S . S . #
 * 5 S S S      3 S . S . S
 * 7 S S        4 S
 */
export const FIXTURE = 'test/fixtures/hot-seat-v1.save';

/** Plays until the game or the moves run out. */
export async function playLines(options, moves: string[]) {
  const [prompts, lines] = [[], []];
  const read = (prompt) => moves[prompts.push(prompt) - 1];
  const winner = await new HarborClash({ ...options, read, write: (line) => lines.push(line) }).play();
  return { winner, prompts, text: lines.join('\n') };
}
