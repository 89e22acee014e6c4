import { describe, expect, it } from 'vitest';
import type { User } from '../../sandbox/stand-in.js';
import { LIMITS } from '../../src/discord/router.js';
import { openHarbor, SECOND } from '../support/harbor.js';

function signal() {
  let resolve = () => {};
  const promise = new Promise<void>((done) => {
    resolve = done;
  });
  return { promise, resolve };
}

async function onAPhone() {
  const harbor = await openHarbor({ limits: { doubleTap: LIMITS.doubleTap } });
  const { discord, database, run, settle, clock } = harbor;
  const panel = async (who: User) => (await run(who, 'play')).message;

  /** Sends a tap that should be ignored, and checks that it was acknowledged and showed nothing. */
  const expectIgnored = async (tap: () => ReturnType<User['press']>) => {
    const { patienceMs } = discord.settings;
    // The stand-in would otherwise wait a long time for an answer to follow the acknowledgement.
    discord.settings.patienceMs = 0;
    const { kind, interaction } = await tap();
    discord.settings.patienceMs = patienceMs;
    expect([kind, interaction.followUps]).toEqual(['deferred', 0]);
  };
  /** Holds the answer to `tap` while `meanwhile` runs. */
  const whileAnswering = async (tap: () => Promise<unknown>, meanwhile: () => Promise<unknown>) => {
    const [arrived, released] = [signal(), signal()];
    const isAnswer = ({ route }) => {
      if (route === 'callback') arrived.resolve();
      return route === 'callback';
    };
    discord.faults.add(isAnswer, { heldUntil: released.promise });
    const first = tap();
    await arrived.promise;
    await meanwhile().finally(released.resolve);
    await first;
    await settle();
  };
  const doubleTaps = {
    'while the first is being answered': (tap) =>
      whileAnswering(tap, () => {
        clock.time += 2 * SECOND;
        return expectIgnored(tap);
      }),
    'just after the first': async (tap) => {
      await tap();
      await settle();
      clock.time += SECOND - 1;
      await expectIgnored(tap);
      await settle();
    },
  };
  return {
    ...harbor,
    panel,
    expectIgnored,
    whileAnswering,
    /** Both taps come from the view that the phone showed before the first. */
    doubleTap(when: string, who: User, label: string, message) {
      const shown = message.copy();
      return doubleTaps[when](() => who.press(shown, label));
    },
    phases: async () => (await database.run((db) => db.match.findMany())).map(({ phase }) => phase),
    subscribers: () => database.run((db) => db.subscription.count()),
  };
}

describe.each(['while the first is being answered', 'just after the first'])('a second tap %s', (when) => {
  it('on Computer starts no second match', async () => {
    const { ann, panel, doubleTap, phases } = await onAPhone();
    await doubleTap(when, ann, 'Computer', await panel(ann));
    expect(await phases()).toEqual(['placement']);
  });

  it('on Find opponent posts no challenge after accepting one', async () => {
    const { ann, bob, panel, press, doubleTap, phases } = await onAPhone();
    await press(bob, 'Find opponent', await panel(bob));
    await doubleTap(when, ann, 'Find opponent', await panel(ann));
    expect(await phases()).toEqual(['placement']);
  });

  it('on Notify me leaves it on', async () => {
    const { ann, panel, doubleTap, subscribers } = await onAPhone();
    await doubleTap(when, ann, 'Notify me', await panel(ann));
    expect(await subscribers()).toBe(1);
  });

  it('on Rematch does not offer to leave the new match', async () => {
    const { ann, channel, battle, resign, board, doubleTap } = await onAPhone();
    await battle();
    await resign(ann);
    await doubleTap(when, ann, 'Rematch', board());
    expect(ann.sees(channel).at(-1).text).toContain('rematch');
    expect(ann.sees(channel).flatMap(({ labels }) => labels)).not.toContain('Leave #2');
  });
});

describe('a quick press still acts', () => {
  it('on a different button, even while the first is being answered', async () => {
    const { ann, panel, whileAnswering, phases, subscribers } = await onAPhone();
    const shown = await panel(ann);
    await whileAnswering(
      () => ann.press(shown, 'Notify me'),
      () => ann.press(shown, 'Computer'),
    );
    expect([await subscribers(), await phases()]).toEqual([1, ['placement']]);
  });

  it('from another person, or on another message', async () => {
    const { ann, bob, battle, panel, press, phases } = await onAPhone();
    await battle();
    for (const who of [ann, bob]) expect((await press(who, 'More')).kind).toBe('reply');
    for (const shown of [await panel(ann), await panel(ann)]) await press(ann, 'Computer', shown);
    expect(await phases()).toHaveLength(3);
  });

  it('on a redrawn message that has the same button', async () => {
    const { ann, battle, press } = await onAPhone();
    await battle();
    for (const column of 'ABA') expect((await press(ann, column)).message.labels).toContain(`${column}1`);
  });

  it('once a second has passed', async () => {
    const { ann, battle, press, pass, board, expectIgnored } = await onAPhone();
    await battle();
    await press(ann, 'More');
    await pass(SECOND - 1);
    await expectIgnored(() => ann.press(board(), 'More'));
    await pass(1);
    expect((await press(ann, 'More')).kind).toBe('reply');
  });

  it('with another choice from the same menu', async () => {
    const { ann, bob, cat, panel, settle, expectIgnored, phases } = await onAPhone();
    const shown = (await panel(ann)).copy();
    for (const person of [bob, cat]) {
      await ann.pick(shown, person);
      await settle();
      await expectIgnored(() => ann.pick(shown, person));
    }
    expect(await phases()).toEqual(['challenge', 'challenge']);
  });
});

describe('Notify me', () => {
  it('sets what its panel offered, however often and however late it is pressed', async () => {
    const { ann, panel, press, pass, subscribers } = await onAPhone();
    for (const wanted of [1, 0]) {
      for (const shown of [await panel(ann), await panel(ann)]) {
        await pass(SECOND);
        await press(ann, 'Notify me', shown);
        expect(await subscribers()).toBe(wanted);
      }
    }
  });

  it('from 1.2.0, which carries no value, only shows the current state', async () => {
    const { ann, panel, press, subscribers } = await onAPhone();
    for (const count of [0, 1]) {
      const shown = await panel(ann);
      const old = { ...shown.buttons.at(-1), custom_id: 'playNotify:arsenal' };
      const rows = [{ ...shown.rows[0], components: [old] }];
      const { kind } = await press(ann, 'Notify me', { ...shown.copy(), rows });
      expect([kind, await subscribers()]).toEqual(['update', count]);
      await press(ann, 'Notify me', shown);
    }
  });
});
