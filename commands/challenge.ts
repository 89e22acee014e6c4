import type { Command } from '../src/discord/call.js';
import { serverCommand } from '../src/discord/definition.js';
import { tellCaller } from '../src/discord/flows/answers.js';
import { openHere } from '../src/discord/flows/challenging.js';
import { isShutOut } from '../src/discord/visibility.js';
import { NOTICES } from '../src/discord/words/notices.js';
import { PACE_NAMES } from '../src/discord/words/rules.js';
import { refuse } from '../src/game/result.js';
import { DUEL_MODES } from '../src/game/rules.js';
import { challenge as issue } from '../src/service/challenges.js';
import { COMPUTER, PACES } from '../src/service/service.js';
import { LEVELS, STRATEGIES } from '../src/strategy/index.js';
import { MODE_NAMES } from '../src/words/game.js';
import { choice, chosen, FLEET, rulesFrom, SIZE, TOUCHING } from './options.js';

const MANUAL = 'manual';
const PILOTS = [...STRATEGIES.map(({ name }) => name), MANUAL];

export const challenge: Command = {
  definition: serverCommand('challenge', 'Start a match of Battleship')
    .addUserOption((option) =>
      option.setName('opponent').setDescription('Who to play. Leave it out and anyone may accept'),
    )
    .addStringOption(choice('mode', 'The rules to play by', DUEL_MODES, (mode) => MODE_NAMES[mode]))
    .addStringOption(choice('level', 'Play the computer: cadet is easy, admiral is hard', LEVELS))
    .addStringOption(choice('pace', 'Time for each turn', PACES, (pace) => `${pace}: ${PACE_NAMES[pace]}`))
    .addIntegerOption(SIZE)
    .addStringOption(FLEET)
    .addBooleanOption(TOUCHING)
    .addStringOption(
      choice('strategy', 'Split sea only: how the battle plays itself out, or manual', PILOTS),
    ),

  run(call) {
    const { options, applicationId } = call.interaction;
    const opponent = options.getUser('opponent');
    const level = chosen(options, 'level', LEVELS);
    const isMe = opponent !== null && [applicationId, call.client.user?.id].includes(opponent.id);
    if (opponent?.bot && !isMe) return tellCaller(call, NOTICES.noBots);
    if (opponent && level && !isMe) return tellCaller(call, NOTICES.levelWithPerson);
    if (opponent && !isMe && isShutOut(call.interaction, 'opponent'))
      return tellCaller(call, NOTICES.cannotSee(opponent.id));
    const computer = isMe || level !== null;

    return openHere(call, async (venue, settings) => {
      const rules = rulesFrom(options, chosen(options, 'mode', DUEL_MODES) ?? settings.mode);
      if (!rules.ok) return rules;
      const isSplit = rules.value.waters === 'halves';
      const strategy = chosen(options, 'strategy', PILOTS) ?? (isSplit ? 'random' : MANUAL);
      if (strategy !== MANUAL && !isSplit) return refuse({ code: 'strategy-needs-split' });
      const pilot = strategy === MANUAL ? null : strategy;
      return issue(call.service, call.caller, {
        venue,
        rules: rules.value,
        opponentId: computer ? COMPUTER : (opponent?.id ?? null),
        terms: {
          pace: chosen(options, 'pace', PACES) ?? 'live',
          pilots: [pilot, computer ? (level ?? 'captain') : pilot],
          reports: settings.reports,
        },
      });
    });
  },
};
