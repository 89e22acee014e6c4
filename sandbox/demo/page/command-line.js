/** @import { ShownCommand, ShownOption } from '../shown-commands.js' */

/**
 * A command as typed so far, such as `/challenge opponent:@Captain South pace:da`.
 * @typedef {object} Line
 * @property {ShownCommand} command
 * @property {Record<string, string>} options
 * @property {ShownOption | undefined} current The option that the line ends in.
 * @property {string} stem The line without that option's value.
 */

/**
 * @param {string} text
 * @param {ShownCommand[]} commands
 * @returns {Line | undefined} Nothing until a whole command name has been typed.
 */
export function readLine(text, commands) {
  const command = commands.find(({ name }) => `${text.toLowerCase()} `.startsWith(`/${name} `));
  if (!command) return undefined;
  const names = command.options.map(({ name }) => name);
  const [bare = '', ...named] = text
    .slice(command.name.length + 1)
    .split(new RegExp(`\\s(${names.join('|')}):`, 'i'));
  /** @type {[string, string][]} */
  const typed = [];
  // As in Discord, text with no option name goes to the first option.
  if (bare.trim() && names[0]) typed.push([names[0], bare]);
  while (named.length > 0) typed.push([named.shift()?.toLowerCase() ?? '', named.shift() ?? '']);
  const [lastName, lastValue = ''] = typed.at(-1) ?? [];
  return {
    command,
    options: Object.fromEntries(typed.map(([name, value]) => [name, value.trim()])),
    current: command.options.find(({ name }) => name === lastName),
    stem: text.slice(0, text.length - lastValue.trimStart().length),
  };
}

/** @typedef {{ label: string, detail?: string, text: string }} Suggestion `text` is the whole line once it is taken. */

/**
 * @param {string} text
 * @param {ShownCommand[]} commands
 * @param {{ name: string, value: string | number }[]} choices The bot's own suggestions.
 * @returns {Suggestion[]}
 */
export function suggest(text, commands, choices) {
  const line = readLine(text, commands);
  if (!line) {
    return commands
      .filter(({ name }) => text && name.includes(text.replace(/^\//, '').toLowerCase()))
      .map(({ name, description, options: [first] }) => ({
        label: `/${name}`,
        detail: description,
        text: `/${name} ${first?.required ? `${first.name}:` : ''}`,
      }));
  }
  const { command, options, current, stem } = line;
  const value = current && options[current.name];
  if (!current || (value && text.endsWith(' '))) {
    return command.options
      .filter(({ name }) => !(name in options))
      .map(({ name, description }) => ({
        label: `${name}:`,
        detail: description,
        text: `${text.trimEnd()} ${name}:`,
      }));
  }
  if (current.autocomplete) return choices.map((it) => ({ label: it.name, text: `${stem}${it.value} ` }));
  if (current.values.length === 0) return [{ label: `${current.name}:`, detail: current.description, text }];
  return current.values
    .filter((it) => it.toLowerCase().includes(value?.toLowerCase() ?? ''))
    .map((it) => ({ label: it, text: `${stem}${it} ` }));
}

/**
 * Why a line that matches no command cannot be sent.
 * @param {string} text
 * @param {ShownCommand[]} commands
 */
export function explain(text, commands) {
  if (commands.length === 0)
    return 'You have not added the app, so you have no commands here. Its buttons still work.';
  if (!text.startsWith('/')) return 'The demo sends commands, not chat. Type / to see them.';
  return `You have no command ${text.trim().split(/\s+\S+:/)[0]} here. Type / to see the ones you have.`;
}
