import { raidHere } from '../src/discord/answering/raiding.js';
import { anywhereCommand, type Command, choiceOption, chosen } from '../src/discord/command.js';
import { RAID_MODES, USUAL_RAID } from '../src/service/matches/raids.js';
import { LEVELS } from '../src/strategy/index.js';

export const raid: Command = {
  definition: anywhereCommand('raid', 'command.raid')
    .addStringOption(choiceOption('mode', 'option.raidMode', RAID_MODES, (mode) => `mode.${mode}`))
    .addStringOption(choiceOption('level', 'option.raidLevel', LEVELS, (level) => `level.${level}`)),
  run(context) {
    const { options } = context.interaction;
    return raidHere(context, {
      mode: chosen(options, 'mode', RAID_MODES) ?? USUAL_RAID.mode,
      level: chosen(options, 'level', LEVELS) ?? USUAL_RAID.level,
    });
  },
};
