import { channelMention } from '@discordjs/builders';
import { wordsIn } from '../../../locales/words.js';
import { settingsAt } from '../../../service/guilds.js';
import { botCanPost, channelOf, type MatchHandle } from '../../../service/handle.js';
import { accept, decline } from '../../../service/matches/challenges.js';
import { rematch } from '../../../service/matches/rematch.js';
import { tell } from '../../answering/answers.js';
import type { Presses } from '../../answering/buttons.js';
import { openHere } from '../../answering/challenging.js';
import { answerChange } from '../../answering/changes.js';
import type { Context } from '../../answering/context.js';
import { homeInsteadOf } from '../../answering/home.js';
import { showBoard } from '../../answering/show.js';
import { linkTo } from '../../parts/names.js';

export const presses: Presses = {
  inMatch: {
    accept: acceptChallenge,
    async decline(context, match): Promise<void> {
      await answerChange(context, await decline(context.service, context.caller, match), 'board');
    },
  },
  onResult: { rematch: offerRematch },
};

async function acceptChallenge(context: Context, match: MatchHandle): Promise<void> {
  const accepted = await accept(context.service, context.caller, match);
  await answerChange(context, accepted, 'board', (placing) => showBoard(context, placing));
}

/**
 * Offers a rematch here or, if the button was pressed in a DM or the match's own thread, in the match's
 * original channel.
 */
async function offerRematch(context: Context, match: MatchHandle): Promise<void> {
  const { client, service, caller, place, t } = context;
  const { venue, settings } = match;
  const here = place.venue.channelId;
  const isAway = place.isBotDm || (here === channelOf(match) && settings.reports === 'thread');
  if (!isAway || venue.kind === 'web' || venue.channelId === here) {
    return openHere(context, (setting) => rematch(service, caller, setting, match));
  }
  if (!botCanPost(venue)) {
    // The button is on the match's result, so its label is in the match's language.
    const button = wordsIn(settings.language)('button.rematch');
    return tell(context, t('challenge.rematchThere', { button, link: linkTo(match) }));
  }
  const guild = venue.kind === 'server' ? client.guilds.cache.get(venue.guildId) : null;
  const home = homeInsteadOf(venue.channelId, guild, await settingsAt(service, venue));
  if (home) return tell(context, t('home.elsewhere', { channel: channelMention(home) }));
  const setting = { venue, reports: settings.reports, language: settings.language };
  await answerChange(context, await rematch(service, caller, setting, match), 'aside');
}
