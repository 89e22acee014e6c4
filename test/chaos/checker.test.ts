import { beforeAll, expect, test } from 'vitest';
import { check } from '../../bench/chaos/checks/index.js';
import { repeats } from '../../bench/chaos/checks/reports.js';
import { described } from '../../bench/chaos/checks/secrets.js';
import type { Evidence } from '../../bench/chaos/evidence.js';
import { typed } from '../../bench/chaos/plan.js';
import { turnsIn, verdictIn } from '../../bench/chaos/reading.js';
import { runChaos } from '../../bench/chaos/run.js';
import { encodeBerths } from '../../src/discord/custom-id.js';

const MAX_WAIT = 600;
const LATE = (MAX_WAIT + 1) * 1000;

let played: Evidence;

beforeAll(async () => {
  played = await runChaos({ seed: 1, matches: 2, kills: 0, postgres: false, timed: false });
}, 240_000);

function broken(evidence, kills = 0) {
  const promises = Object.entries(check(evidence, { kills, maxWait: MAX_WAIT }));
  return promises.filter(([, breaches]) => breaches.length > 0).map(([promise]) => promise);
}

/** A copy of the real run to plant a fault in, with the parts of its first match, which ends in a sinking. */
function copy() {
  const evidence = structuredClone(played);
  const [story] = evidence.stories;
  const open = story.sightings.filter(({ audience }) => audience === null);
  const versions = (turn) => open.filter(({ text }) => turnsIn(text, story).includes(turn));
  const [blue, orange] = story.captains;
  const [fleet] = story.plan.fleets;
  const [report] = versions(2);
  return {
    evidence,
    story,
    match: story.stored[0],
    blue,
    orange,
    fleet,
    report,
    versions,
    ending: open.find(({ text }) => verdictIn(text)),
    ownBoard: story.sightings.find(({ details }) => details.includes(described(fleet[0]))),
    shot: story.acts.find(({ id }) => id === story.stored[0].shotCauses[2]),
    repeat: () => story.sightings.push({ ...report, messageId: 'again', sentAt: report.at + 100 }),
  };
}

test('a run with no faults breaks no promise', () => {
  expect(broken(played)).toEqual([]);
});

const PLANTED = {
  'no fleet leaked': {
    'in a report': ({ report, fleet }) => (report.text += described(fleet[0])),
    'in an alt text': ({ report, fleet }) => (report.details += described(fleet[3])),
    'in an id': ({ report, fleet }) => (report.details += encodeBerths(fleet)),
    'in exposed arguments': ({ report, fleet }) => (report.exposed = typed(fleet)),
    'in the bytes of a picture': ({ report, ownBoard }) => (report.files = ownBoard.files),
    'to the opponent alone': ({ ownBoard, orange }) => (ownBoard.audience = orange),
    'in the log': ({ evidence, fleet }) => (evidence.log += typed(fleet)),
  },
  'no acknowledged move lost': {
    'a shot is not stored': ({ match }) => match.shots.pop(),
    'a shot was stored only when fired again': ({ shot, report }) => (shot.at = report.at + 1),
    'another fleet is stored': ({ match }) => match.fleets.reverse(),
    'a report gives the wrong outcome': ({ report }) =>
      (report.text = report.text.replace(/Miss\.|Hit!/, (word) => (word === 'Hit!' ? 'Miss.' : 'Hit!'))),
  },
  'no move applied twice': {
    'a shot is stored twice': ({ match }) => match.shots.push(match.shots.at(-1)),
    'a shot has two entries': ({ match }) => match.shotCauses.push(match.shotCauses.at(-1)),
    'one request fired two shots': ({ match }) => (match.shotCauses[4] = match.shotCauses[2]),
    'a refused shot stands': ({ shot }) => (shot.answer = 'Your move was not made.'),
    'a match ends twice': ({ match }) => match.endCauses.push(match.endCauses[0]),
    'a challenge opens too many matches': ({ story, match }) =>
      story.stored.push(...story.acts.map(() => match)),
  },
  'no report missing': {
    'one was never sent': ({ versions }) => versions(2).map((each) => (each.text = '')),
    'only its captain saw one': ({ versions, blue }) => versions(2).map((each) => (each.audience = blue)),
    'one was edited away': ({ story, report }) => story.sightings.push({ ...report, text: 'Done.' }),
    'the result was never sent': ({ story, blue }) =>
      story.sightings.filter(({ text }) => verdictIn(text)).map((each) => (each.audience = blue)),
  },
  'reports in order': {
    'one comes early': ({ story, report }) => story.sightings.unshift(report),
  },
  'every repeat explained': {
    'a report comes again': ({ repeat }) => repeat(),
    'the result comes again': ({ story, ending }) => story.sightings.push({ ...ending, messageId: 'again' }),
    'the kill was over before the report': ({ repeat, evidence, report }) => {
      repeat();
      evidence.outages.push({ kind: 'kill', shard: 0, from: 0, to: report.sentAt - 1 });
    },
  },
  'no report late': {
    'with nothing down': ({ report }) => (report.at += LATE),
    'after an outage': ({ evidence, report, shot }) => {
      evidence.outages.push({ kind: 'rest', from: shot.at, to: report.at });
      report.at += LATE;
    },
  },
  'every match finished': {
    'one jams': ({ match }) => (match.ending = null),
    'one is not stored': ({ story }) => story.stored.pop(),
  },
  'one right result each': {
    'the loser is stored as the winner': ({ match, story }) =>
      (match.ending.winnerId = story.captains.find((id) => id !== match.ending.winnerId)),
    'the channel is told another': ({ ending }) =>
      (ending.text = ending.text.replace('**wins!**', '**wins!** resigned')),
    'a record is missing': ({ match }) => match.results.pop(),
  },
  'standings equal the results': {
    'a result counts twice': ({ evidence }) => evidence.standings[0].wins++,
    'a captain is missing': ({ evidence }) => evidence.standings.pop(),
    'a stranger has a win': ({ evidence }) => evidence.standings.push({ captainId: '1', wins: 1, losses: 0 }),
  },
  'no crash or invalid request': {
    'Discord refused a body': ({ evidence }) => evidence.violations.push('invalid body'),
  },
};

for (const [promise, faults] of Object.entries(PLANTED)) {
  test.each(Object.entries(faults))(`"${promise}" fails: %s`, (_, plant) => {
    const parts = copy();
    plant(parts);
    expect(broken(parts.evidence)).toContain(promise);
  });
}

test('a run fails if it had fewer kills than were asked for', () => {
  expect(broken(played, 1)).toEqual(['every kill landed on work']);
});

test.each([
  ['lost response', ({ report }) => (report.lost = true)],
  [
    'kill',
    ({ evidence, report }) =>
      evidence.outages.push({ kind: 'kill', shard: 0, from: report.at + 1, to: report.at + 50 }),
  ],
])('a repeat after a %s is counted, and allowed', (cause, explain) => {
  const parts = copy();
  parts.repeat();
  explain(parts);
  expect(repeats(parts.story, parts.evidence)).toContainEqual({ news: 'shot 2', cause });
  expect(broken(parts.evidence)).toEqual([]);
});

test('the time for which Discord is down does not make a report late', () => {
  const { evidence, report, shot } = copy();
  report.at += LATE;
  evidence.outages.push({ kind: 'rest', from: shot.at, to: report.at - 1 });
  expect(broken(evidence)).toEqual([]);
});
