import { fileURLToPath } from 'node:url';
import { Command } from 'commander';
import { seededRandom } from '../src/game/random.js';
import { DAY } from '../src/service/time.js';
import { strategyNamed } from '../src/strategy/index.js';
import { Judge } from './month/judge.js';
import { drawVisits, Member } from './month/member.js';
import { type Server, START, withServer } from './month/server.js';
import { atLeast } from './numbers.js';
import { print, type Row } from './speed/figures.js';
import { checkout } from './speed/rig.js';

const NAMES = 'Ann Bob Cat Dev Eve Fay Gus Hal Ida Jon Kim Lou Max Ned Oli'.split(' ');
/** For at most this many days after the last, members play out the matches that they have. */
const OVERTIME = 60;

const { seed, days, build } = new Command('npm run bench -- month')
  .description('Simulates a month on a server of 15 members. bench/README.md explains the method.')
  .option('--seed <integer>', 'fixes the visits, the fleets and every choice', atLeast(0), 1)
  .option('--days <count>', 'on how many days members look for games', atLeast(1), 30)
  .option('--build <folder>', 'measure the bot of another checkout', checkout)
  .parse()
  .opts<{ seed: number; days: number; build?: string }>();

const source = seededRandom(seed);
const fork = (): ReturnType<typeof seededRandom> => seededRandom(source(2 ** 30));

async function simulate(server: Server): Promise<Row[]> {
  // Visits have a generator of their own, so that every build gets the same ones.
  const members = NAMES.map((name, nth) => {
    const habits = {
      visits: drawVisits(fork(), days, OVERTIME),
      strategy: strategyNamed(nth % 2 === 0 ? 'captain' : 'cadet'),
      pressesNotifyMe: nth % 3 === 0,
      placesEarly: nth < NAMES.length / 2,
    };
    return new Member(server.guild.addMember(name), habits, server, fork());
  });
  const judge = new Judge(server, members);
  const lives = members.map((member) => ({ life: member.live(), wakesAt: START }));
  const underWay = (): number => server.ledger.entries.filter(({ match }) => match.phase !== 'over').length;

  let [day, leftOver] = [0, 0];
  while (day < days || (underWay() > 0 && day < days + OVERTIME)) {
    const midnight = START + ++day * DAY;
    for (;;) {
      const next = lives.reduce((a, b) => (b.wakesAt < a.wakesAt ? b : a));
      await server.passUntil(Math.min(next.wakesAt, midnight));
      if (next.wakesAt >= midnight) break;
      const { done, value } = await next.life.next();
      next.wakesAt = done ? Infinity : value;
    }
    judge.inspect();
    if (day === days) leftOver = underWay();
  }
  const result = `${leftOver}, played out in ${day - days} more days`;
  return [...judge.verdict(), { measure: `Matches under way after day ${days}`, result }];
}

const rows = await withServer(build ?? fileURLToPath(new URL('..', import.meta.url)), fork(), simulate);
const { user, system } = process.cpuUsage();
console.log(`month (seed ${seed}, ${days} days, ${((user + system) / 1e6).toFixed(0)} s of CPU)`);
for (const row of rows) print(row);
