import { channelMention } from '@discordjs/builders';
import { wordsIn } from '../../../locales/words.js';
import { settingsAt } from '../../../service/guilds.js';
import { botCanPost, channelOf, type MatchHandle } from '../../../service/handle.js';
import { objectionToChallenge } from '../../../service/matches/admission.js';
import { accept, decline, type Setting } from '../../../service/matches/challenges.js';
import {
  challengeWinner,
  playNextLevel,
  rematch,
  winnerToChallenge,
} from '../../../service/matches/rematch.js';
import type { Changed } from '../../../service/refusal.js';
import { seatOf } from '../../../service/seats.js';
import { confirm, refuse, tell } from '../../answering/answers.js';
import type { Presses } from '../../answering/buttons.js';
import { openHere, tellIfQuiet } from '../../answering/challenging.js';
import { answerChange } from '../../answering/changes.js';
import type { Context } from '../../answering/context.js';
import { homeInsteadOf } from '../../answering/home.js';
import { showBoard } from '../../answering/show.js';
import { nextStep } from '../../messages/result.js';
import { button, Primary } from '../../parts/components.js';
import { linkTo, nameOf } from '../../parts/names.js';

export const presses: Presses = {
  inMatch: {
    accept: acceptChallenge,
    async decline(context, match): Promise<void> {
      const { service, caller, reply } = context;
      // A private copy of the challenge must lose its buttons too.
      const receipt =
        reply.pressed?.kind === 'ephemeral' ? (over: MatchHandle) => showBoard(context, over) : undefined;
      await answerChange(context, await decline(service, caller, match), 'board', receipt);
    },
  },
  onResult: {
    rematch: (context, match) =>
      seatOf(match, context.caller.id) === null
        ? offerWinner(context, match)
        : openAfter(context, match, rematch),
    nextLevel: (context, match) => openAfter(context, match, playNextLevel),
    takeOn: (context, match) => openAfter(context, match, challengeWinner),
  },
};

async function acceptChallenge(context: Context, match: MatchHandle): Promise<void> {
  const accepted = await accept(context.service, context.caller, match);
  await answerChange(context, accepted, 'board', (placing) => showBoard(context, placing));
}

/** Answers a spectator who pressed Rematch, by offering them a challenge to the winner. */
async function offerWinner(context: Context, match: MatchHandle): Promise<void> {
  const { service, caller, t } = context;
  const winner = winnerToChallenge(match);
  if (winner === null) return refuse(context, { code: 'not-a-captain' });
  const objection = await objectionToChallenge(service, caller, match.seats[winner]);
  if (objection) return refuse(context, objection.refusal);
  const question = t('challenge.takeOn', { name: nameOf(t, match, winner) });
  await confirm(context, question, [button(t, 'takeOn', [match.id], { style: Primary })]);
}

/**
 * Opens a match that follows `match`. It is held here or, if the button was pressed in a DM or the match's
 * own thread, in the match's original channel. Against the computer, it is played alone if `match` was.
 */
async function openAfter(context: Context, match: MatchHandle, sequel: typeof rematch): Promise<void> {
  const { client, service, caller, place, t } = context;
  const open = (setting: Setting): Promise<Changed> => sequel(service, caller, setting, match);
  const { venue, settings, alone } = match;
  const here = place.venue.channelId;
  const isAway = place.isBotDm || (here === channelOf(match) && settings.reports === 'thread');
  if (!isAway || venue.kind === 'web' || venue.channelId === here)
    return openHere(context, (setting) => open(alone ? { ...setting, alone } : setting));
  if (!botCanPost(venue)) {
    // The button is on the match's result, so its label is in the match's language.
    const { label: button } = nextStep(wordsIn(settings.language), match);
    return tell(context, t('challenge.rematchThere', { button, link: linkTo(match) }));
  }
  const guild = venue.kind === 'server' ? client.guilds.cache.get(venue.guildId) : null;
  const there = await settingsAt(service, venue);
  const home = homeInsteadOf(venue.channelId, guild, there);
  if (home) return tell(context, t('home.elsewhere', { channel: channelMention(home) }));
  const { reports, language } = settings;
  const opened = await open({ venue, reports, language, pace: there.pace, alone });
  await answerChange(context, opened, 'aside');
  if (opened.ok) await tellIfQuiet(context, opened.value);
}
