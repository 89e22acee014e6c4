/** Messages that are new since the last release. English stands in for them until a release translates them. */
export const UNTRANSLATED: string[] = [
  'pace.relaxed',
  'board.torpedo',
  'review.captainMoves',
  'chart.runnerMoves',
  'report.sankSeveral',
  'raid.finisher',
  'help.how',
  'help.computer',
  'help.events',
  'help.commands',
  'board.paused',
  'refusal.opponent-blocked',
  'hunt.notShared',
  'raid.aimChanged',
  'result.nextLevel',
];
