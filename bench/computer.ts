import { Command, Option } from 'commander';
import { LEVELS, STRATEGIES } from '../src/strategy/index.js';
import { MEASURES } from './computer/measures.js';
import { density } from './computer/rivals.js';
import { atLeast } from './numbers.js';

const PLAYERS = [...STRATEGIES, density];

const options = new Command('npm run bench -- computer')
  .description('Measures the computer players. bench/computer/README.md explains each measure.')
  .addOption(
    new Option('--level <name>', 'one player, not every level').choices(PLAYERS.map(({ name }) => name)),
  )
  .addOption(
    new Option('--measure <name>', 'what to measure').choices(Object.keys(MEASURES)).default('shots'),
  )
  .option('--games <count>', 'how many games; each measure has its own default', atLeast(1))
  .option('--seed <integer>', 'fixes the fleets and every choice', atLeast(0), 1)
  .option('--json', 'print JSON: an object for one level, else a list')
  .parse()
  .opts<{ level?: string; measure: keyof typeof MEASURES; games?: number; seed: number; json?: true }>();

const measure = MEASURES[options.measure];
const { level, seed, games = measure.games } = options;
const names: readonly string[] = level ? [level] : LEVELS;
const rows = PLAYERS.filter(({ name }) => names.includes(name)).map((player) => {
  const figures = Object.entries(measure.run(player, games, seed));
  const rounded = figures.map(([name, value]) => [name, Number(value.toFixed(3))]);
  return { level: player.name, games, seed, ...Object.fromEntries(rounded) };
});

if (options.json) console.log(JSON.stringify(level ? rows[0] : rows));
else console.table(level ? rows[0] : rows);
