import { beforeAll, expect, test } from 'vitest';
import { CATCHES_UP_WITHIN } from '../../bench/chaos/checks/drawings.js';
import { check } from '../../bench/chaos/checks/index.js';
import { repeatedReports } from '../../bench/chaos/checks/repeats.js';
import { described } from '../../bench/chaos/checks/secrets.js';
import type { Evidence } from '../../bench/chaos/evidence.js';
import { typed } from '../../bench/chaos/plan.js';
import { raidWinnerIn, renamed, turnsIn, verdictIn } from '../../bench/chaos/reading.js';
import { runChaos } from '../../bench/chaos/run.js';
import { encodeBerths } from '../../src/discord/parts/custom-id.js';

const MAX_WAIT = 600;
const LATE = (MAX_WAIT + 1) * 1000;

let played: Evidence;

beforeAll(async () => {
  played = await runChaos({
    seed: 1,
    matches: 2,
    tournaments: 0,
    raids: 1,
    lone: 1,
    kills: 0,
    delay: 0,
    postgres: false,
    timed: false,
    clocks: false,
  });
}, 240_000);

function broken(evidence, kills = 0) {
  const promises = Object.entries(check(evidence, { kills, maxWait: MAX_WAIT }));
  return promises.filter(([, breaches]) => breaches.length > 0).map(([promise]) => promise);
}

/** A copy of the real run to plant a fault in, with the parts of its first match, which has one live board and ends in a sinking. */
function copy() {
  const evidence = structuredClone(played);
  const [story, chatty] = evidence.stories;
  const open = story.sightings.filter(({ audience }) => audience === null);
  const versions = (turn) => open.filter(({ text }) => turnsIn(text, story).includes(turn));
  const [blue, orange] = story.captains;
  const [fleet] = story.plan.fleets;
  const [report] = versions(2);
  return {
    evidence,
    story,
    chatty,
    match: story.stored[0],
    blue,
    orange,
    fleet,
    report,
    versions,
    ending: open.find(({ text }) => verdictIn(text)),
    ownBoard: story.sightings.find(({ details }) => details.includes(described(fleet[0]))),
    shot: story.acts.find(({ id }) => id === story.stored[0].shotCauses[2]),
    repeat: () =>
      story.sightings.push({ ...report, messageId: 'again', pinged: [], sentAt: report.at + 100 }),
    ping: (captainId, messageId) =>
      story.sightings.push({
        ...report,
        messageId,
        text: '',
        pinged: [captainId],
        sentAt: report.sentAt + 1e-6,
      }),
  };
}

test('a run with no faults breaks no promise', () => {
  expect(broken(played)).toEqual([]);
});

test('a picture may reach a captain in another match only if their fleet is the same', () => {
  const { evidence, chatty, ownBoard, fleet } = copy();
  chatty.sightings.find(({ audience }) => audience === chatty.captains[0]).files = ownBoard.files;
  expect(broken(evidence)).toContain('no fleet leaked');
  chatty.plan.fleets[0] = fleet.toReversed();
  expect(broken(evidence)).not.toContain('no fleet leaked');
});

test('a fleet is no secret once the result is shown', () => {
  const { evidence, story, report, ending, fleet } = copy();
  story.sightings.push({ ...report, details: encodeBerths(fleet), at: ending.at + 1 });
  expect(broken(evidence)).not.toContain('no fleet leaked');
});

const PLANTED = {
  'no fleet leaked': {
    'in a report': ({ report, fleet }) => (report.text += described(fleet[0])),
    'in an alt text': ({ report, fleet }) => (report.details += described(fleet[3])),
    'in an id': ({ report, fleet }) => (report.details += encodeBerths(fleet)),
    'in exposed arguments': ({ report, fleet }) => (report.exposed = typed('harbor', fleet)),
    'in the bytes of a picture': ({ report, ownBoard }) => (report.files = ownBoard.files),
    'to the opponent alone': ({ ownBoard, orange }) => (ownBoard.audience = orange),
    'in the log': ({ evidence, fleet }) => (evidence.log += typed('harbor', fleet)),
  },
  'no acknowledged move lost': {
    'a shot is not stored': ({ match }) => match.volleys.pop(),
    'a shot was stored only when fired again': ({ shot, report }) => (shot.at = report.at + 1),
    'another fleet is stored': ({ match }) => match.fleets.reverse(),
    'a report gives the wrong outcome': ({ report }) =>
      (report.text = report.text.replace(/Miss\.|Hit!/, (word) => (word === 'Hit!' ? 'Miss.' : 'Hit!'))),
  },
  'no move applied twice': {
    'a shot is stored twice': ({ match }) => match.volleys.push(match.volleys.at(-1)),
    'a shot has two causes': ({ match }) => match.shotCauses.push(match.shotCauses.at(-1)),
    'one request fired two shots': ({ match }) => (match.shotCauses[4] = match.shotCauses[2]),
    'a refused shot stands': ({ shot }) => (shot.answer = 'Your move was not made.'),
    'a match ends twice': ({ match }) => match.endCauses.push(match.endCauses[0]),
    'a challenge opens two matches': ({ story, match }) => story.stored.push(match),
  },
  'no report missing': {
    'one was never sent': ({ versions }) => versions(2).map((each) => (each.text = '')),
    'only its captain saw one': ({ versions, blue }) => versions(2).map((each) => (each.audience = blue)),
    'one was edited away': ({ chatty }) => {
      const report = chatty.sightings.find(
        ({ text, audience }) => !audience && turnsIn(text, chatty).includes(0),
      );
      chatty.sightings.push({ ...report, text: 'Done.' });
    },
    'the result was deleted': ({ story, ending }) => story.sightings.push({ ...ending, text: '' }),
    'the result was never sent': ({ story, blue }) =>
      story.sightings.filter(({ text }) => verdictIn(text)).map((each) => (each.audience = blue)),
  },
  'reports in order': {
    'one comes early': ({ story, report }) =>
      story.sightings.unshift({
        ...report,
        text: report.text.split('\n').findLast((line) => line.includes('fired at')),
      }),
  },
  'every repeat explained': {
    'a report comes again': ({ repeat }) => repeat(),
    'the result comes again': ({ story, ending }) => story.sightings.push({ ...ending, messageId: 'again' }),
    'a ping comes again': ({ ping, orange }) => ['once', 'twice'].map((id) => ping(orange, id)),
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
  'no ping missing': {
    'a captain is left waiting': ({ story, shot }) => {
      for (const each of story.sightings) each.pinged = [];
      shot.at = Math.max(...story.acts.map(({ at }) => at)) + LATE + 30_000;
    },
  },
  'no stray ping': {
    'of the captain who has just fired': ({ ping, blue }) => ping(blue, 'stray'),
    'of a stranger': ({ ping }) => ping('1', 'stray'),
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

test('a report is read although the bot could not look up its names', () => {
  const { story, report } = copy();
  const nameless = { ...report, text: report.text.replace(/Cpt\d+/g, 'A captain') };
  expect(turnsIn(renamed(nameless, story.captains).text, story)).toContain(2);
});

test('a run fails if it had fewer kills than were asked for', () => {
  expect(broken(played, 1)).toEqual(['every kill landed on work']);
});

test.each([
  ['lost response', ({ report }) => (report.lost = true)],
  ['deleted message', ({ story, report }) => story.deleted.push(report.messageId)],
  [
    'kill',
    ({ evidence, report }) =>
      evidence.outages.push({ kind: 'kill', shard: 0, from: report.at + 1, to: report.at + 50 }),
  ],
])('a repeat after a %s is counted, and allowed', (cause, explain) => {
  const parts = copy();
  parts.repeat();
  explain(parts);
  expect(repeatedReports(parts.story, parts.evidence)).toContainEqual({ news: 'shot 2', cause });
  expect(broken(parts.evidence)).toEqual([]);
});

test('the time for which Discord is down does not make a report late', () => {
  const { evidence, report, shot } = copy();
  report.at += LATE;
  evidence.outages.push({ kind: 'rest', from: shot.at, to: report.at - 1 });
  expect(broken(evidence)).toEqual([]);
});

/** The first match, rewritten as if its last shot had never come and a fair clock had run out. */
function forfeit() {
  const { evidence, story, match, versions, report } = copy();
  match.volleys.pop();
  const shownAt = versions(match.volleys.length - 1)[0].at;
  const reminder = { ...report, messageId: 'reminder', text: 'your time is nearly up', at: shownAt + 48_000 };
  story.sightings.push(reminder);
  story.plan.blitz = true;
  match.ending.reason = 'timeout';
  match.changedAt = shownAt + 60_000;
  return { evidence, story, match, reminder };
}

test.each(
  Object.entries({
    'the turn was short': ({ match, reminder }) => {
      match.changedAt -= 1000;
      reminder.at -= 1000;
    },
    'the pace was daily': ({ story }) => (story.plan.blitz = false),
    'the reminder came late': ({ reminder }) => (reminder.at += 1000),
    'the bot was down': ({ evidence, reminder }) =>
      evidence.outages.push({ kind: 'kill', shard: 0, from: reminder.at, to: reminder.at + 1 }),
  }),
)('"no unfair forfeit" fails: %s', (_, plant) => {
  const parts = forfeit();
  expect(broken(parts.evidence)).not.toContain('no unfair forfeit');
  plant(parts);
  expect(broken(parts.evidence)).toContain('no unfair forfeit');
});

/** The first match, as the final of a tournament of two. */
function cup() {
  const { evidence, story, match, report } = copy();
  const { winnerId } = match.ending;
  const crowning = { ...report, messageId: 'last', text: `👑 <@${winnerId}> is the **champion**!` };
  const made = {
    name: 'Cup',
    format: 'knockout' as const,
    shard: 0,
    acts: [],
    entrants: [...story.captains],
    sightings: [crowning],
  };
  evidence.cups.push(made);
  return { evidence, story, winnerId, crowning, ...made };
}

test.each(
  Object.entries({
    'nobody is named': ({ sightings }) => sightings.pop(),
    'it is posted twice': ({ sightings, crowning }) => sightings.push({ ...crowning, messageId: 'again' }),
    'the loser is named': ({ crowning, entrants, winnerId }) =>
      (crowning.text = crowning.text.replace(
        winnerId,
        entrants.find((id) => id !== winnerId),
      )),
    'an entrant never played': ({ entrants }) => entrants.push('1'),
    'a pairing was played twice': ({ evidence, story }) => evidence.stories.push(story),
  }),
)('"one right champion each" fails: %s', (_, plant) => {
  const parts = cup();
  expect(broken(parts.evidence)).toEqual([]);
  plant(parts);
  expect(broken(parts.evidence)).toContain('one right champion each');
});

/** The first match, as the only one of an arena. */
function arena() {
  const { evidence, story, match, report } = copy();
  const rows = story.captains.map(
    (id) => `Place 1: Cpt${id}, ${id === match.ending.winnerId ? 3 : 1} points.`,
  );
  const card = { ...report, details: rows.join(' ') };
  const entrants = [...story.captains];
  const podium = { ...card, messageId: 'last', text: 'The arena is over!', at: match.changedAt + 1 };
  const sightings = [card, podium];
  evidence.cups.push({ name: 'Arena', format: 'arena', shard: 0, acts: [], entrants, sightings });
  return { evidence, story, card, podium, sightings };
}

test.each([
  ['arena points equal the results', ({ card }) => (card.details = card.details.replace('3 p', '6 p'))],
  ['arena points equal the results', ({ podium }) => (podium.details = podium.details.replace('3 p', '6 p'))],
  ['one podium each arena', ({ sightings }) => sightings.pop()],
  ['one podium each arena', ({ sightings, podium }) => sightings.push({ ...podium, messageId: 'again' })],
  ['one podium each arena', ({ podium }) => (podium.at -= 2)],
  ['nobody in two matches of an arena', ({ evidence, story }) => evidence.stories.push(story)],
])('"%s" fails (%#)', (promise, plant) => {
  const parts = arena();
  expect(broken(parts.evidence)).toEqual([]);
  plant(parts);
  expect(broken(parts.evidence)).toContain(promise);
});

/** The raid in a server, with its opening board and a member's private one. */
function raid() {
  const { evidence } = copy();
  const [story] = evidence.raids;
  const [stored] = story.stored;
  const opening = story.sightings.find(({ audience }) => audience === null);
  const own = story.sightings.find(({ audience, files }) => story.members.includes(audience) && files[0]);
  const fleet = (seat) => stored.fleets[seat].map(described).join(' ');
  const show = (changes) => story.sightings.push({ ...opening, messageId: 'planted', ...changes });
  return { evidence, story, stored, opening, own, fleet, show };
}

test.each([
  [
    'no fleet leaked in a raid',
    ({ show, own, fleet }) => show({ audience: own.audience, details: fleet(1) }),
  ],
  ['no fleet leaked in a raid', ({ show, fleet }) => show({ text: fleet(0) })],
  ['no fleet leaked in a raid', ({ show, own }) => show({ audience: 'outsider', files: own.files })],
  ['no crew move lost', ({ stored }) => stored.volleys.shift()],
  ['no crew move applied twice', ({ stored }) => stored.volleys.push(stored.volleys[0])],
  ['no crew move applied twice', ({ stored }) => (stored.gunners[0] = 'another')],
  [
    'every crew weapon by the rules',
    ({ stored }) => Object.assign(stored.volleys[0], { weapon: 'barrage', aim: 'A1' }),
  ],
  ['every crew weapon by the rules', ({ stored }) => stored.volleys.find(({ weapon }) => weapon).shots.pop()],
  [
    'every raid board caught up',
    ({ story, opening }) =>
      story.sightings.push(
        ...story.sightings
          .filter(({ text }) => raidWinnerIn(text) !== null)
          .map(({ messageId }) => ({ ...opening, messageId })),
      ),
  ],
  ['nobody pinged in a raid', ({ show, story }) => show({ pinged: story.members })],
  ['one right result each raid', ({ stored }) => stored.endCauses.push(null)],
  ['one right result each raid', ({ stored }) => (stored.winner = 1 - stored.winner)],
])('"%s" fails (%#)', (promise, plant) => {
  const parts = raid();
  expect(broken(parts.evidence)).toEqual([]);
  plant(parts);
  expect(broken(parts.evidence)).toContain(promise);
});

const PLANTED_ALONE = {
  'no fleet leaked in a lone game': ({ sightings, stored }) =>
    (sightings[0].details += stored[0].fleets[1].map(described).join(' ')),
  'no lone move lost': ({ stored }) => stored[0].volleys.shift(),
  'no lone move applied twice': ({ stored }) => stored[0].volleys.push(stored[0].volleys[0]),
  'one right result each lone game': ({ stored }) => (stored[0].winner = 1 - stored[0].winner),
};

for (const wanted of ['computer', 'solo', 'daily']) {
  test.each(Object.entries(PLANTED_ALONE))(`"%s" fails in a ${wanted} game`, (promise, plant) => {
    const { evidence } = copy();
    plant(evidence.loneGames.find(({ kind }) => kind === wanted));
    expect(broken(evidence)).toContain(promise);
  });
}

/** A copy of the run in which one message of this kind shows a line of an older state. */
function stale(wanted, part = 'text') {
  const { evidence } = copy();
  const look = evidence.lastLooks.find(({ kind, shown }) => kind === wanted && shown[part].length > 0);
  look.shown[part][0] = 'Your turn.';
  return { evidence, look, following: look.following };
}

for (const kind of ['public board', 'private board']) {
  test.each(['text', 'buttons', 'files'])(`a ${kind} with stale %s is not true`, (part) => {
    expect(broken(stale(kind, part).evidence)).toEqual(['every live message true']);
  });
}

const kill = (from, shard = 0) => ({ kind: 'kill', shard, from, to: from + 1 });

test.each([
  ['a kill after its last press', true, ({ usedAt }) => ({ outages: [kill(usedAt + 1)] })],
  ['the end of its token', true, ({ usedAt }) => ({ tokensExpiredAt: [usedAt + 1] })],
  ['a kill before its last press', false, ({ usedAt }) => ({ outages: [kill(usedAt - 2)] })],
  ["another shard's kill", false, ({ usedAt }) => ({ outages: [kill(usedAt + 1, 1)] })],
  ['an outage of the API', false, ({ usedAt }) => ({ outages: [{ ...kill(usedAt + 1), kind: 'rest' }] })],
  [
    'a kill long after it should have caught up',
    false,
    ({ usedAt, changedAt }) => ({ outages: [kill(Math.max(usedAt, changedAt) + CATCHES_UP_WITHIN + 1)] }),
  ],
])('whether a stale private board is excused by %s: %s', (_cause, isExcused, befall) => {
  const { evidence, following } = stale('private board');
  Object.assign(evidence, befall(following));
  expect(broken(evidence).includes('every live message true')).toBe(!isExcused);
});

test('a private board may miss a change that another process made, until it is pressed', () => {
  const { evidence, following } = stale('private board');
  Object.assign(following, { changedOn: 1, usedAt: following.changedAt - 1 });
  expect(broken(evidence)).toEqual([]);
  following.usedAt += 2;
  expect(broken(evidence)).toEqual(['every live message true']);
});

test('no kill excuses a stale public board', () => {
  const { evidence } = stale('public board');
  evidence.outages.push(kill(evidence.stories[0].stored[0].changedAt));
  expect(broken(evidence)).toContain('every live message true');
});

test.each([{ kind: 'second board' }, { awaitsPress: true }])(
  'only a disaster excuses a board with %o',
  (state) => {
    const { evidence, look } = stale('public board');
    Object.assign(look, state);
    expect(broken(evidence)).toEqual(['every live message true']);
    evidence.outages.push(kill(0));
    expect(broken(evidence)).toEqual([]);
  },
);
