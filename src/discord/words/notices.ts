import type { AnyRefusal } from '../../service/service.js';
import { explain } from '../../words/game.js';
import { LABELS } from './labels.js';
import { relative } from './match.js';

export const NOTICES = {
  done: 'Done.',
  noMatch: 'There is no match for that here. Start one with `/challenge`.',
  levelWithPerson: '`level` is for playing the computer. Leave out either the opponent or the level.',
  noBots: 'Other bots cannot play. Challenge a person, or challenge me to face the computer.',
  cannotSee: (userId: string): string =>
    `<@${userId}> cannot see this channel. Challenge them in one that they can.`,
  serverOnly: 'That works only in a server.',
  unknown: 'I do not know that button or command. It may be from another version; try `/help`.',
  busy: 'The harbor is too busy just now, so nothing was done. Try again in a moment.',
  restarting: 'I am restarting, so nothing was done. Your match is safe; try again in a moment.',
  notSaved:
    'I could not use my database, so your move was not made. Try again in a moment, or tell the host.',
  damaged: "That match's record is damaged, so it cannot go on. Your other matches are not affected.",
  broken: 'Something went wrong on my side. Use `/board` to see where your match stands.',
  saved: 'That is saved. The channel will hear of it in a moment.',
  needPermissions: (names: readonly string[]): string =>
    `I need ${bold(names)} in this channel to run a match. Ask a moderator to allow it, or try another channel.`,
  noPictures: `I lack ${bold(['Attach Files'])} here, so the boards are text. A moderator can allow it.`,
  noThreads: (names: readonly string[]): string =>
    `I lack ${bold(names)} here, so the match is played in the channel.`,
  blocked: (channelId: string): string =>
    `That is saved, but I cannot post in <#${channelId}>. I need ${bold(['View Channel', 'Send Messages'])} there (in a thread, ${bold(['Send Messages in Threads'])}). Meanwhile the clock is stopped, and \`/board\`, \`/fire\` and \`/resign\` work from anywhere.`,
  refused: (channelId: string): string =>
    `That is saved, but Discord would not take my report in <#${channelId}>. The clock is stopped, and I will try again at the next move.`,
  gone: (): string =>
    "That is saved, but the match's channel is gone. Make a move from another channel of its server to carry on there.",
};

function bold(names: readonly string[]): string {
  return names.map((name) => `**${name}**`).join(' and ');
}

export function refusalWords(refusal: AnyRefusal): string {
  switch (refusal.code) {
    case 'no-such-match':
      return 'That match no longer exists. Start a new one with `/challenge`.';
    case 'repeated-request':
      return 'That was already done.';
    case 'not-a-captain':
      return 'You are watching this match: only its captains can press that. Start your own with `/challenge`.';
    case 'self-challenge':
      return 'You cannot challenge yourself. Pick someone else, or try `/solo`.';
    case 'own-challenge':
      return `That is your own challenge, for someone else to accept. Press **${LABELS.decline}** to withdraw it.`;
    case 'not-invited':
      return 'That challenge is not yours to answer. Start your own with `/challenge`.';
    case 'pair-pending':
      return 'There is already a challenge between you two. Answer it, or leave it first:';
    case 'too-many-challenges':
      return `You have ${refusal.max} challenges waiting, which is the limit. Leave one first:`;
    case 'too-many-matches':
      return `You are in ${refusal.max} matches, which is the limit. Finish or leave one first:`;
    case 'no-rematch':
      return 'There can be no rematch of that one. Start a new match with `/challenge`.';
    case 'rematch-running':
      return 'A rematch is already under way:';
    case 'strategy-needs-split':
      return '`strategy` is only for split sea. Leave it out, or add `mode:Split sea`.';
    case 'hunt-running':
      return 'You have a hunt under way. Finish it or give it up before you start another.';
    case 'daily-spent':
      return `You have had today's try. The next hunt opens ${relative(refusal.next)}.`;
    case 'captains-cannot-back':
      return 'Backing is for spectators. Your part is to win.';
    case 'already-backed':
      return 'You have already backed a captain in this match.';
    case 'backing-closed':
      return 'Backing closed at the fifth shot.';
    case 'not-due':
      return 'There is nothing to do yet.';
    case 'match-over':
      return `${explain(refusal)} Start a new one with \`/challenge\`.`;
    default:
      return explain(refusal);
  }
}
