import { type BotOptions, BotProcess } from '../bot-process.js';
import { StandIn } from '../stand-in.js';
import { demoServer } from './server.js';

export interface Demo {
  url: string;
  discord: StandIn;
  bot: BotProcess;
  stop: () => Promise<void>;
}

/** Starts the stand-in, the bot on a throwaway database, and the page. Port 0 takes any free one. */
export async function startDemo(port = 0, botOptions: BotOptions = {}): Promise<Demo> {
  const discord = await StandIn.start();
  const guild = discord.addGuild('Demo');
  guild.addChannel('general');
  guild.addMember('Captain North', { permissions: 'ManageGuild' });
  guild.addMember('Captain South');
  guild.addMember('Spectator');

  const stops = [(): PromiseLike<unknown> => discord.stop()];
  const stop = async (): Promise<void> => {
    for (const stopOne of stops.splice(0)) await stopOne();
  };
  try {
    const bot = await BotProcess.start(discord, botOptions);
    stops.unshift(() => bot.stop());
    const server = await demoServer(guild, bot);
    stops.unshift(() => server.close());
    return { url: `${await server.listen({ host: '127.0.0.1', port })}/`, discord, bot, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
