// A bot that has nothing to do with the game, to show that the page draws whatever it is sent.
import { Client } from 'discord.js';

const option = (type, name, extras) => ({ type, name, description: `The ${name}`, ...extras });
const options = [
  option(3, 'words', { required: true, autocomplete: true }),
  option(6, 'to'),
  option(5, 'quietly'),
  option(4, 'times'),
];
const button = (label) => ({ type: 2, style: 1, label, custom_id: label });
const snacks = ['Seed', 'Nut', 'Fig'].map((label) => ({ label, value: label }));
const components = [
  { type: 1, components: ['Form', 'Echo', 'Thread', 'Vanish', 'Nod'].map(button) },
  {
    type: 1,
    components: [{ type: 3, custom_id: 'snacks', placeholder: 'Snacks', max_values: 2, options: snacks }],
  },
  {
    type: 1,
    components: [{ type: 3, custom_id: 'menu', options: [{ label: 'Cracker', value: 'cracker' }] }],
  },
];
const field = { type: 18, label: 'Name', component: { type: 4, custom_id: 'name', style: 1, value: 'Pol' } };

async function say(interaction) {
  const words = interaction.options.getString('words').repeat(interaction.options.getInteger('times') ?? 1);
  await interaction.options.getUser('to')?.send(`Psst: ${words}`);
  await interaction.reply({
    content: words,
    embeds: [
      { title: 'Heard', description: words, fields: [{ name: 'From', value: `${interaction.user}` }] },
    ],
    components,
    flags: interaction.options.getBoolean('quietly') ? 64 : 0,
  });
}

async function press(interaction) {
  const { customId, message } = interaction;
  if (customId === 'Form')
    return interaction.showModal({ custom_id: 'form', title: 'Who goes there?', components: [field] });
  if (customId === 'Echo') return interaction.reply('Echo!');
  await interaction.deferUpdate();
  if (customId === 'Nod') return undefined;
  if (customId === 'Vanish') return interaction.deleteReply();
  const thread = await message.startThread({ name: 'A perch with a very long name indeed' });
  return thread.send(`From [here](${message.url})`);
}

const client = new Client({ intents: ['Guilds'], rest: { api: process.env.DISCORD_API_URL } });
client.on('clientReady', () =>
  client.application.commands.set([
    { name: 'say', description: 'Talk', description_localizations: { de: 'Sprechen' }, options },
  ]),
);
client.on('interactionCreate', (it) => {
  if (it.isAutocomplete()) return it.respond([{ name: `${it.options.getFocused()}oy!`, value: 'ahoy' }]);
  if (it.isChatInputCommand()) return say(it);
  if (it.isButton()) return press(it);
  return it.update(
    it.isModalSubmit() ? `Hello ${it.fields.getTextInputValue('name')}` : `Ate a ${it.values}`,
  );
});
await client.login();
