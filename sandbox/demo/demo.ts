import { type BotOptions, BotProcess } from '../bot-process.js';
import { StandIn, type User } from '../stand-in.js';
import { Network } from './network.js';
import { demoServer } from './server.js';

export interface Demo {
  url: string;
  discord: StandIn;
  bot: BotProcess;
  network: Network;
  stop: () => Promise<void>;
}

const CREW = ['Captain East', 'Captain West', 'Navigator', 'Lookout', 'Bosun'];
/** The bot may acknowledge a press and never answer it. The page stops counting as busy this long afterwards. */
const PATIENCE_MS = 3000;

/** A server with eight people, and a group chat in which only one has the app. */
function populate(discord: StandIn): User[] {
  discord.application.userInstall = true;
  const guild = discord.addGuild('Demo');
  guild.addChannel('general');
  const north = guild.addMember('Captain North', { permissions: 'ManageGuild' });
  const friends = [north, guild.addMember('Captain South'), guild.addMember('Spectator')];
  north.installApp();
  discord.addGroup(...friends).update({ name: 'Group' });
  return [...friends, ...CREW.map((name) => guild.addMember(name))];
}

/** Starts the stand-in, the bot on a throwaway database, and the page. Port 0 takes any free one. */
export async function startDemo(port = 0, botOptions: BotOptions = {}): Promise<Demo> {
  const discord = await StandIn.start({ rateLimits: true, patienceMs: PATIENCE_MS });
  const people = populate(discord);
  const network = new Network(discord);

  const stops = [(): PromiseLike<unknown> => discord.stop()];
  const stop = async (): Promise<void> => {
    for (const stopOne of stops.splice(0)) await stopOne();
  };
  try {
    const bot = await BotProcess.start(discord, botOptions);
    stops.unshift(() => bot.stop());
    const server = await demoServer(people, bot, network);
    stops.unshift(() => server.close());
    return { url: `${await server.listen({ host: '127.0.0.1', port })}/`, discord, bot, network, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
