import type { DuelMode } from '../../../game/rules.js';
import { FORMATS, type FormatName } from '../../../game/tournament/formats.js';
import type { PlainKey } from '../../../locales/words.js';
import { botCanPost } from '../../../service/handle.js';
import { isShortPace } from '../../../service/matches/clock.js';
import type { Pace } from '../../../service/service.js';
import { createTournament } from '../../../service/tournaments/creating.js';
import { inServer, officialOf, refuse, tell } from '../../answering/answers.js';
import type { Context } from '../../answering/context.js';
import { settingHere } from '../../answering/setting.js';
import { missingForThreads, takesThreads } from '../../parts/permissions.js';
import { readTiming, type When } from './calendar.js';
import { postFirstCard } from './live-card.js';

/** The options of `/tournament create`. */
export interface Wish extends When {
  readonly name: string | null;
  readonly format: FormatName;
  readonly minutes: number | null;
  readonly mode: DuelMode | null;
  readonly pace: Pace | null;
  readonly bestOf: number | null;
}

function objectionTo({ format, minutes, pace, bestOf }: Wish): PlainKey | null {
  if (!FORMATS[format].isDropIn) return minutes === null ? null : 'arena.minutesOnly';
  if (pace && !isShortPace(pace)) return 'arena.noDaily';
  return (bestOf ?? 1) > 1 ? 'arena.noSeries' : null;
}

export function create(context: Context, wish: Wish): Promise<void> {
  const { service, interaction, t } = context;
  return inServer(context, async (venue) => {
    const objection = botCanPost(venue) ? objectionTo(wish) : 'tournament.needsBot';
    if (objection) return tell(context, t(objection));
    const timing = await readTiming(context, venue.guildId, wish);
    if (typeof timing === 'string') return tell(context, t(timing));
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
      weekly: timing.weekly,
      threads: takesThreads(interaction) && missingForThreads(interaction).length === 0,
    };
    const created = await createTournament(service, officialOf(context), venue, settings, timing.startsAt);
    if (!created.ok) return refuse(context, created.refusal);
    await postFirstCard(context, created.value);
  });
}
