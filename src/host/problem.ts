/** A failure that the host can fix. The message names the fix, and is printed with no stack trace. */
export class Problem extends Error {
  override name = 'Problem';
}
