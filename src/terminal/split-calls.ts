import { MAX_INPUT } from '../game/notation.js';
import { normalise } from '../game/tokens.js';
import { Problem } from '../host/problem.js';
import { SPLIT_SEA } from '../words/terminal.js';
import type { SplitSea } from './split-sea.js';

type Call = (sea: SplitSea) => unknown;

interface Signature {
  readonly name: keyof SplitSea;
  readonly parameters: readonly string[];
  readonly bind: (text: (parameter: string) => string, number: (parameter: string) => number) => Call;
}

const SIGNATURES: readonly Signature[] = [
  { name: 'initGame', parameters: ['N'], bind: (_, number) => (sea) => sea.initGame(number('N')) },
  {
    name: 'addShip',
    parameters: ['id', 'size', 'xA', 'yA', 'xB', 'yB'],
    bind: (text, number) => (sea) =>
      sea.addShip(text('id'), number('size'), number('xA'), number('yA'), number('xB'), number('yB')),
  },
  { name: 'viewBattleField', parameters: [], bind: () => (sea) => sea.viewBattleField() },
  { name: 'startGame', parameters: [], bind: () => (sea) => sea.startGame() },
];

const CALL = /^(\w+)\s*(?:\(((?:"[^"]*"|'[^']*'|[^()"'])*)\)|(?=;|$))[\s;]*/;
const ARGUMENT = /(?:"[^"]*"|'[^']*'|[^,"'])+/g;
const NAMED = /^(?:(\w+)\s*[=:]\s*)?(.*)$/s;
const NOTHING_MORE = /^($|#|\/\/)/;

/** Makes the calls on one line, as people type or paste them. A line that cannot be read makes none. */
export function runLine(sea: SplitSea, line: string): void {
  if (line.length > MAX_INPUT) throw new Problem(SPLIT_SEA.tooLong(MAX_INPUT));
  const calls: Call[] = [];
  for (let rest = plain(line); !NOTHING_MORE.test(rest); ) {
    const [whole = '', name = '', list = ''] = CALL.exec(rest) ?? [];
    const signature = SIGNATURES.find((each) => sameName(each.name, name));
    if (!signature) throw new Problem(SPLIT_SEA.notACall);
    calls.push(callOf(signature, list));
    rest = rest.slice(whole.length);
  }
  for (const call of calls) call(sea);
}

function plain(line: string): string {
  return line
    .normalize('NFKC')
    .replace(/\p{Default_Ignorable_Code_Point}/gu, '')
    .replace(/[“”„«»]/g, '"')
    .replace(/[‘’]/g, "'")
    .replace(/−/g, '-')
    .replace(/^[\s>]+/, '')
    .trim();
}

function sameName(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase().replaceAll('_', '');
}

/** A named value goes to its parameter, and the others fill the rest in order. */
function callOf({ name, parameters, bind }: Signature, list: string): Call {
  const given = (list.trim().match(ARGUMENT) ?? []).map((argument) => {
    const [, label, value = ''] = NAMED.exec(argument.trim()) ?? [];
    return { label, value: value.replace(/^(["'])(.*)\1$/, '$2').trim() };
  });
  const unnamed = given.filter(({ label }) => label === undefined);
  const values = parameters.map(
    (parameter) => (given.find(({ label = '' }) => sameName(parameter, label)) ?? unnamed.shift())?.value,
  );
  if (given.length !== parameters.length || values.includes(undefined)) {
    throw new Problem(SPLIT_SEA.badArguments(name, parameters));
  }
  const text = (parameter: string): string => values[parameters.indexOf(parameter)] ?? '';
  return bind(text, (parameter) => {
    const digits = normalise(text(parameter));
    if (!/^[+-]?\d+(\.0)?$/.test(digits)) throw new Problem(SPLIT_SEA.notANumber(parameter));
    return Number(digits);
  });
}
