import { ComponentType } from 'discord.js';
import { DUEL_MODES, type DuelMode } from '../../../game/rules.js';
import type { Words } from '../../../locales/words.js';
import { button, buttonRows, Primary, Success } from '../../parts/components.js';
import { customId } from '../../parts/custom-id.js';
import { clip, lines, small } from '../../parts/text.js';
import { type PrivatePost, privately, type Row } from '../../transport/post.js';

const MAX_DESCRIPTION = 100;

/** What the panel shows, and what works in the chat that it is in. */
export interface Panel {
  readonly mode: DuelMode;
  /** Why no match can begin here, if none can. */
  readonly obstacle: string | false;
  /** Whether anyone but the reader and the bot is here. */
  readonly hasCompany: boolean;
  readonly hasDaily: boolean;
  /** Whether the reader has pressed Notify me, or null where the bot can mention nobody. */
  readonly isSubscribed: boolean | null;
}

/** The panel of `/play`. Each control carries the mode that it was shown with. */
export function playPanel(
  t: Words,
  { mode, obstacle, hasCompany, hasDaily, isSubscribed }: Panel,
): PrivatePost {
  const matchRows = buttonRows(
    hasCompany && button(t, 'playFind', [mode], { style: Primary }),
    button(t, 'playComputer', [mode], { style: Primary }),
  );
  const serverRows = buttonRows(
    hasCompany && !obstacle && button(t, 'playRaid', [mode]),
    hasDaily && button(t, 'playDaily', [], { id: 'daily' }),
    isSubscribed !== null &&
      button(t, 'playNotify', [mode, isSubscribed ? 'off' : 'on'], isSubscribed ? { style: Success } : {}),
  );
  // A menu comes last, so that a double tap on Play only opens a list.
  const rows = hasCompany
    ? [modeMenu(t, mode), ...matchRows, ...serverRows, personPicker(t, mode)]
    : [...matchRows, ...serverRows, modeMenu(t, mode)];
  return privately({
    content: lines(
      obstacle || t('play.title', { mode: t(`mode.${mode}`), about: t(`play.about.${mode}`) }),
      small(isSubscribed && t('play.subscribed', { button: t('button.playNotify') })),
    ),
    rows: obstacle ? serverRows : rows,
  });
}

function modeMenu(t: Words, selected: DuelMode): Row {
  const options = DUEL_MODES.map((mode) => ({
    label: t(`mode.${mode}`),
    description: clip(t(`play.about.${mode}`), MAX_DESCRIPTION),
    value: customId('playMode', mode),
    default: mode === selected,
  }));
  const menu = {
    type: ComponentType.StringSelect,
    custom_id: customId('menu', 'mode'),
    placeholder: t('play.mode'),
    options,
  } as const;
  return { type: ComponentType.ActionRow, components: [menu] };
}

function personPicker(t: Words, mode: DuelMode): Row {
  const picker = {
    type: ComponentType.UserSelect,
    custom_id: customId('playPerson', mode),
    placeholder: t('play.person'),
  } as const;
  return { type: ComponentType.ActionRow, components: [picker] };
}
