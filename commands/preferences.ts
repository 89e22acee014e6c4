import { tell } from '../src/discord/answering/answers.js';
import { anywhereCommand, type Command, flagOption, textOption } from '../src/discord/command.js';
import { changePreferences } from '../src/discord/features/preferences/flow.js';
import {
  readLanguage,
  suggestLanguages,
  unknownLanguage,
} from '../src/discord/features/preferences/languages.js';

export const preferences: Command = {
  definition: anywhereCommand('preferences', 'command.preferences')
    .addBooleanOption(flagOption('dm', 'option.dm'))
    .addBooleanOption(flagOption('pings', 'option.pings'))
    .addBooleanOption(flagOption('text', 'option.text'))
    .addStringOption(textOption('language', 'option.language').setAutocomplete(true)),
  run(context) {
    const { options } = context.interaction;
    const [dm, pings, text] = [
      options.getBoolean('dm'),
      options.getBoolean('pings'),
      options.getBoolean('text'),
    ];
    const typed = options.getString('language');
    const language = typed === null ? null : readLanguage(context.t, typed);
    if (language === undefined) return tell(context, unknownLanguage(context.t));
    return changePreferences(context, {
      ...(dm !== null && { dm: dm ? 'on' : 'off' }),
      ...(pings !== null && { pings }),
      ...(text !== null && { text }),
      ...(typed !== null && { language }),
    });
  },
  suggest: (context) => suggestLanguages(context, context.interaction.options.getFocused()),
};
