import type { Command } from '../src/discord/call.js';
import { serverCommand } from '../src/discord/definition.js';
import { tellCaller } from '../src/discord/flows/answers.js';
import { openHere } from '../src/discord/flows/challenging.js';
import { NOTICES } from '../src/discord/words/notices.js';
import { PRESETS } from '../src/game/rules.js';
import { challenge as issue } from '../src/service/challenges.js';

export const challenge: Command = {
  definition: serverCommand('challenge', 'Start a match of Battleship').addUserOption((option) =>
    option.setName('opponent').setDescription('Who to play. Leave it out and anyone may accept'),
  ),
  run(call) {
    const { guildId, channelId } = call.place;
    const opponent = call.interaction.options.getUser('opponent');
    if (guildId === null) return tellCaller(call, NOTICES.serverOnly);
    if (opponent?.bot) return tellCaller(call, NOTICES.noBots);
    const venue = { guildId, channelId };
    return openHere(call, () =>
      issue(call.service, call.caller, {
        venue,
        rules: PRESETS.harbor,
        opponentId: opponent?.id ?? null,
        terms: {},
      }),
    );
  },
};
