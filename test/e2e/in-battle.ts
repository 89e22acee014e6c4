import { openHarbor } from '../support/harbor.js';

/** A battle just begun, with Ann to fire, and no call counted yet. */
export async function inBattle(reports = 'channel', options = {}) {
  const harbor = await openHarbor(options);
  const { discord, channel, settle, posted } = harbor;
  await harbor.configure({ reports });
  await harbor.battle();
  discord.calls.length = 0;
  /** For an action that may never be answered. */
  const blindly = async (action: () => unknown) => {
    const before = discord.calls.length;
    void action();
    await discord.until(() => discord.calls.length > before);
    await settle();
  };
  return {
    ...harbor,
    blindly,
    fireBlind: (who, cell: string) => blindly(() => who.command(channel, 'fire', { cell })),
    reportsOf: (cell: string) => posted().filter(({ text }) => text.includes(`**${cell}**`)),
    calls: (route: string) => discord.calls.filter((call) => call.route === route),
  };
}
