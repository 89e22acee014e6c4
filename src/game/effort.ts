// Fitting a crowded fleet can take thousands of times the work of any other move. The searches count their
// steps here, so that a server can ration them. The count never affects a result.

let steps = 0;

/** A step is about the work of looking at one cell. */
export function countSteps(count: number): void {
  steps += count;
}

/** All the steps that this process has taken. Read it before and after a synchronous call to measure that. */
export function stepsTaken(): number {
  return steps;
}
