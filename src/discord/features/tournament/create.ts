import type { DuelMode } from '../../../game/rules.js';
import { FORMATS, type FormatName } from '../../../game/tournament/formats.js';
import type { PlainKey } from '../../../locales/words.js';
import { botCanPost } from '../../../service/handle.js';
import { isShortPace } from '../../../service/matches/clock.js';
import type { Pace } from '../../../service/service.js';
import { createTournament } from '../../../service/tournaments/creating.js';
import { inServer, isManager, officialOf, refuse, tell } from '../../answering/answers.js';
import type { Context } from '../../answering/context.js';
import { settingHere } from '../../answering/setting.js';
import { missingForThreads, takesThreads } from '../../parts/permissions.js';
import { type When, withStart } from './calendar.js';
import { postFirstCard } from './live-card.js';

/** The options of `/tournament create`. */
export interface Wish extends When {
  readonly name: string | null;
  readonly format: FormatName;
  readonly minutes: number | null;
  readonly mode: DuelMode | null;
  readonly pace: Pace | null;
  readonly bestOf: number | null;
  readonly weekly: boolean;
}

export function objectionTo({
  format,
  minutes,
  pace,
  bestOf,
}: Pick<Wish, 'format' | 'minutes' | 'pace' | 'bestOf'>): PlainKey | null {
  if (!FORMATS[format].isDropIn) return minutes === null ? null : 'arena.minutesOnly';
  if (pace && !isShortPace(pace)) return 'arena.noDaily';
  return (bestOf ?? 1) > 1 ? 'arena.noSeries' : null;
}

export function create(context: Context, wish: Wish): Promise<void> {
  const { service, interaction, t } = context;
  return inServer(context, async (venue) => {
    const objection = botCanPost(venue) ? objectionTo(wish) : 'tournament.needsBot';
    if (objection) return tell(context, t(objection));
    if (wish.weekly && !isManager(context)) return tell(context, t('calendar.weeklyNeedsManager'));
    const setting = await settingHere(context);
    if (!setting) return;
    const { usual } = FORMATS[wish.format];
    const settings = {
      name: wish.name,
      format: wish.format,
      minutes: wish.minutes ?? usual.minutes,
      mode: wish.mode ?? usual.mode ?? setting.mode ?? 'harbor',
      pace: wish.pace ?? usual.pace,
      bestOf: wish.bestOf ?? 1,
      language: setting.language,
      threads: takesThreads(interaction) && missingForThreads(interaction).length === 0,
    };
    await withStart(context, wish, async (latest, start) => {
      if (wish.weekly && !start) return tell(latest, t('calendar.needsTime'));
      const wanted = { ...settings, weekly: wish.weekly && start ? { slot: start.slot, unplayed: 0 } : null };
      const created = await createTournament(service, officialOf(latest), venue, wanted, start?.at ?? null);
      await (created.ok ? postFirstCard(latest, created.value) : refuse(latest, created.refusal));
    });
  });
}
