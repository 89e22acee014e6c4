import { settingsOf } from '../../../service/guilds.js';
import {
  type Edit,
  edited,
  editTournament,
  presentStart,
  whyNotEdit,
} from '../../../service/tournaments/editing.js';
import type { Tournament } from '../../../service/tournaments/lookup.js';
import { conclude, confirm, officialOf, refuse, tell } from '../../answering/answers.js';
import type { Context } from '../../answering/context.js';
import { button, Primary } from '../../parts/components.js';
import { customId } from '../../parts/custom-id.js';
import { lines } from '../../parts/text.js';
import { fullDate, type When, withStart } from './calendar.js';
import { withChosenTournament } from './choosing.js';
import { objectionTo } from './create.js';
import { heading } from './naming.js';

const WEEKS = ['thisWeek', 'allWeeks'] as const;

export function edit(
  context: Context,
  named: string | null,
  terms: Edit['terms'],
  when: When,
): Promise<void> {
  const { service, caller, t } = context;
  if (Object.values({ ...terms, ...when }).every((value) => value === null))
    return tell(context, t('edit.nothing'));
  const isOwn = ({ state, organiserId }: Tournament): boolean =>
    state === 'open' && organiserId === caller.id;
  return withChosenTournament(context, named, isOwn, async (tournament) => {
    const denied = whyNotEdit(tournament, officialOf(context));
    if (denied) return refuse(context, denied.refusal);
    const objection = objectionTo({ ...terms, format: tournament.settings.format, bestOf: null });
    // The usual wording suggests the `format` option, which an edit lacks.
    if (objection)
      return tell(context, t(objection === 'arena.minutesOnly' ? 'edit.minutesOnly' : objection));

    const keeps =
      when.startsIn !== null ? null : when.day === null ? 'day' : when.time === null ? 'time' : null;
    const { timezone } = await settingsOf(service, tournament.guildId);
    const next = tournament.settings.weekly ? askWhichWeeks : save;
    await withStart(
      context,
      when,
      (latest, start) => next(latest, tournament, { terms, start, keeps }),
      presentStart(tournament, timezone, keeps, service.now()),
    );
  });
}

/** Shows the edit, and offers only the answers that would be accepted. */
async function askWhichWeeks(context: Context, tournament: Tournament, wanted: Edit): Promise<void> {
  const { service, interaction, questions, reply, t } = context;
  const outcomes = WEEKS.map((weeks) => edited(tournament, wanted, weeks === 'allWeeks', service.now()));
  const outcome = outcomes.reduce((best, each) => (best.ok ? best : each));
  if (!outcome.ok) return refuse(context, outcome.refusal);
  questions.set(interaction.id, (pressed, index) => save(pressed, tournament, wanted, WEEKS[index]));
  const answers = WEEKS.flatMap((weeks, index) =>
    outcomes[index]?.ok
      ? button(t, weeks, [], { id: customId('when', interaction.id, index), style: Primary })
      : [],
  );
  const question = lines(
    heading(t, { ...tournament, ...outcome.value }),
    `📅 ${fullDate(outcome.value.closesAt)}`,
    t('edit.askWhich'),
  );
  await confirm(context, question, answers, { isStacked: Boolean(reply.pressed) });
}

async function save(
  context: Context,
  tournament: Tournament,
  wanted: Edit,
  weeks?: (typeof WEEKS)[number],
): Promise<void> {
  const { service, t } = context;
  const saved = await editTournament(service, officialOf(context), tournament, wanted, weeks === 'allWeeks');
  if (!saved.ok) return refuse(context, saved.refusal);
  const after = { ...tournament, ...saved.value };
  const notice = lines(
    t(weeks ? `edit.${weeks}` : 'edit.done'),
    heading(t, after),
    after.settings.isTimed && `📅 ${fullDate(after.closesAt)}`,
  );
  await (context.reply.pressed ? conclude : tell)(context, notice);
}
