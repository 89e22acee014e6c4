import { MODES } from '../../game/rules.js';
import type { Profile, Score } from '../../service/profile.js';
import { counted, MODE_NAMES } from '../../words/game.js';
import { capitalised, mention } from './captains.js';
import { relative, small } from './match.js';

function record({ wins, losses }: Score): string {
  return `${counted(wins, 'win')}, ${counted(losses, 'loss', 'losses')}`;
}

function ratingLine({ standing }: Profile): string {
  if (!standing) return '**Rating:** none yet. A rated match sets one.';
  const provisional = standing.provisional ? ' (provisional)' : '';
  return `**Rating:** ${Math.round(standing.rating)}${provisional} · rank #${standing.rank}`;
}

function streak(run: number): string {
  return run > 0 ? counted(run, 'win') : counted(-run, 'loss', 'losses');
}

function recentLine({ won, opponentId, level, mode, finishedAt }: Profile['recent'][number]): string {
  const known = MODES.find((each) => each === mode);
  return `- ${won ? 'Beat' : 'Lost to'} ${mention(opponentId, level)} · ${known ? MODE_NAMES[known] : mode} · ${relative(finishedAt)}`;
}

export function profileLines(captainId: string, profile: Profile): (string | false | null)[] {
  const { standing, duels, computer, shots, hits, bestSolo, headToHead, recent, heat } = profile;
  const levels = computer.map(({ level, wins, losses }) => `${capitalised(level)} ${wins}–${losses}`);
  return [
    `⚓ **Captain** ${mention(captainId)}`,
    ratingLine(profile),
    `**Record:** ${record(duels)}${standing ? ` (rated: ${standing.wins}–${standing.losses})` : ''}`,
    standing && `**Streak:** ${streak(standing.streak)}`,
    shots > 0 && `**Accuracy:** ${Math.round((100 * hits) / shots)}% (${hits} of ${counted(shots, 'shot')})`,
    `**Best solo:** ${bestSolo ? `${counted(bestSolo.shots, 'shot')} · rank #${bestSolo.rank}` : 'none yet'}`,
    `**Against the computer:** ${levels.join(' · ')}`,
    headToHead && `**Head-to-head with you:** ${record(headToHead)}`,
    recent.length > 0 && '**Recent matches**',
    ...recent.map(recentLine),
    heat &&
      small(
        'The heat map is what the admiral has learnt of where you place. Until it spots a habit, it expects the middle.',
      ),
  ];
}
