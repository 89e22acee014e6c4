// The least that a bot can do for a shot: no rules, no database, and a picture that is already drawn.
import { randomBytes } from 'node:crypto';
import { Client, Events, GatewayIntentBits } from 'discord.js';

const files = [{ attachment: randomBytes(34_000), name: 'board.png' }];
const LETTERS = [...'ABCDEFGHIJ'];

function rowsOf(labels) {
  const buttons = [...labels, 'My fleet'].map((label) => ({ type: 2, style: 1, label, custom_id: label }));
  return [0, 5, 10].map((from) => ({ type: 1, components: buttons.slice(from, from + 5) }));
}
const columns = rowsOf(LETTERS);
const cells = new Map(LETTERS.map((letter) => [letter, rowsOf(LETTERS.map((_, y) => letter + (y + 1)))]));

const client = new Client({
  intents: [GatewayIntentBits.Guilds],
  // discord.js would hold the edits to 50 a second, a limit from which Discord exempts them.
  rest: { api: process.env.DISCORD_API_URL, globalRequestsPerSecond: Number.POSITIVE_INFINITY },
});
const lastIn = new Map();

client.on(Events.InteractionCreate, async (interaction) => {
  const column = cells.get(interaction.customId);
  if (column) return interaction.update({ components: column });
  const previous = lastIn.get(interaction.channelId);
  lastIn.set(interaction.channelId, interaction);
  await interaction.reply({ content: 'A miss. Your turn.', files, components: columns });
  await previous?.editReply({ content: 'A miss.', attachments: [], components: [] });
});
client.once(Events.ClientReady, ({ application }) => {
  const cell = { type: 3, name: 'cell', description: 'Where' };
  return application.commands.set([{ name: 'fire', description: 'Fire', options: [cell] }]);
});
await client.login(process.env.DISCORD_TOKEN);
