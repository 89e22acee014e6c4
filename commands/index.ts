import type { Command } from '../src/discord/command.js';
import { admin } from './admin.js';
import { board } from './board.js';
import { challenge } from './challenge.js';
import { daily } from './daily.js';
import { fire } from './fire.js';
import { forget } from './forget.js';
import { help } from './help.js';
import { leaderboard } from './leaderboard.js';
import { matches } from './matches.js';
import { place } from './place.js';
import { play } from './play.js';
import { preferences } from './preferences.js';
import { raid } from './raid.js';
import { replay } from './replay.js';
import { resign } from './resign.js';
import { solo } from './solo.js';
import { stats } from './stats.js';
import { tournament } from './tournament.js';

export const commands: readonly Command[] = [
  play,
  challenge,
  place,
  fire,
  board,
  resign,
  matches,
  solo,
  daily,
  raid,
  tournament,
  leaderboard,
  stats,
  replay,
  preferences,
  forget,
  admin,
  help,
];
