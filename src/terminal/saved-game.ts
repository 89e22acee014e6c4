import { existsSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { makeRules } from '../game/custom-rules.js';
import { type Action, apply } from '../game/engine.js';
import { type Match, newMatch } from '../game/match.js';
import { matchSchema, readJson } from '../game/schema.js';
import { SEATS } from '../game/seat.js';
import { fieldOf } from '../host/errors.js';
import { Problem } from '../host/problem.js';
import { aimsOf } from '../render/latest.js';
import { LEVELS, type Level, type Strategy } from '../strategy/index.js';
import { explain } from '../words/game.js';
import { FILES, OPTIONS } from '../words/terminal.js';
import { faultOf, readText } from './text-file.js';

/** All that a hot-seat game needs in order to go on. */
export interface Game {
  readonly match: Match;
  /** Who plays the second seat, where a person does not. */
  readonly computer: Level | Strategy | null;
  readonly seed: number | null;
}

const FORMAT = 'harbor-clash-save';
/** Every version that a release has written must still load: test/fixtures holds one file of each. */
const VERSION = 1;

const savedSchema = z.object({
  version: z.literal(VERSION),
  /** A program's own strategy is code, so only its name can be saved. */
  computer: z.union([z.enum(LEVELS), z.object({ name: z.string() })]).nullable(),
  seed: z.int().nullable(),
  match: matchSchema,
});

/** The file is whole or as it was, wherever the process stops. */
export function saveGame(path: string, { computer, seed, match }: Game): void {
  if (existsSync(path) && !isReplaceable(path)) throw new Problem(FILES.cannotSave(path, FILES.inTheWay));
  const opponent = computer && typeof computer === 'object' ? { name: computer.name } : computer;
  const text = JSON.stringify({ format: FORMAT, version: VERSION, computer: opponent, seed, match });
  const draft = `${path}.${process.pid}.tmp`;
  try {
    writeFileSync(draft, `${text}\n`, { mode: 0o600, flush: true });
    renameSync(draft, path);
  } catch (error) {
    if (existsSync(draft)) rmSync(draft);
    throw new Problem(FILES.cannotSave(path, faultOf(error)));
  }
}

/** An earlier save, even a damaged one, or an empty file. */
function isReplaceable(path: string): boolean {
  const stats = statSync(path);
  return stats.isFile() && (stats.size === 0 || readText(path).includes(`"${FORMAT}"`));
}

/** `own` is needed if, and only if, the game was played against a program's own strategy. */
export function loadGame(path: string, own?: Strategy): Game {
  const refusal = (cause: string): Problem => new Problem(FILES.cannotLoad(path, cause));
  const saved = readJson(z.unknown(), readText(path).trim());
  if (saved === undefined) throw refusal(FILES.notJson);
  if (fieldOf(saved, 'format') !== FORMAT) throw refusal(FILES.notASave);
  if (Number(fieldOf(saved, 'version')) > VERSION) throw refusal(FILES.newer);
  const { data, error } = savedSchema.safeParse(saved);
  if (error) throw refusal(FILES.malformed(z.core.toDotPath(error.issues[0]?.path ?? [])));
  const fault = whyImpossible(data.match);
  if (fault) throw refusal(fault);
  const { match, computer, seed } = data;
  if (computer && typeof computer === 'object') {
    if (!own) throw refusal(FILES.needsStrategy(computer.name));
    return { match, computer: own, seed };
  }
  if (own) throw new Problem(OPTIONS.loadAlone);
  return { match, computer, seed };
}

/** A match is possible if making its moves again arrives at the same match. */
function whyImpossible(match: Match): string | null {
  const rules = makeRules(match.rules);
  if (!rules.ok) return FILES.illegal(explain(rules.refusal));
  if (match.rules.waters === 'single' || !isDeepStrictEqual(rules.value, match.rules)) return FILES.badRules;
  const moves: Action[] = [
    { type: 'accept' },
    ...SEATS.map((seat): Action => ({ type: 'restore', seat, vessels: match.fleets[seat] })),
    ...SEATS.filter((seat) => match.ready[seat]).map((seat): Action => ({ type: 'ready', seat })),
    ...match.volleys.map(
      (volley): Action => ({ type: 'fire', seat: volley.seat, cells: aimsOf(volley), weapon: volley.weapon }),
    ),
  ];
  const again = apply(newMatch(match.rules), ...moves);
  if (!again.ok) return FILES.illegal(explain(again.refusal));
  return isDeepStrictEqual(again.value.match, match) ? null : FILES.inconsistent;
}
