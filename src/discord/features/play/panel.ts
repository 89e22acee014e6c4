import { ComponentType } from 'discord.js';
import { DUEL_MODES, type DuelMode } from '../../../game/rules.js';
import type { Words } from '../../../locales/words.js';
import type { NamedListing, PublicMatch } from '../../../service/handle.js';
import { awaitingRows } from '../../answering/awaiting.js';
import { termsOf } from '../../messages/card.js';
import { button, buttonRows, Primary, Success } from '../../parts/components.js';
import { customId } from '../../parts/custom-id.js';
import { nameOf } from '../../parts/names.js';
import { clip, lines, small } from '../../parts/text.js';
import { type PrivatePost, privately, type Row } from '../../transport/post.js';

const MAX_DESCRIPTION = 100;
/** An argument of `playFind`: the member wants the selected mode, whoever is waiting in another. */
export const OWN = 'own';

/** What the panel shows, and what works in the chat that it is in. */
export interface Panel {
  readonly mode: DuelMode;
  readonly callerId: string;
  /** The matches that wait for the reader. */
  readonly awaiting: readonly NamedListing[];
  /** Other people's open challenges. */
  readonly challenges: readonly NamedListing[];
  /** Why no match can begin here, if none can. */
  readonly obstacle: string | false;
  /** Whether anyone but the reader and the bot is here. */
  readonly hasCompany: boolean;
  readonly hasDaily: boolean;
  /** Whether the reader has pressed Notify me, or null where the bot can mention nobody. */
  readonly isSubscribed: boolean | null;
}

/** The panel of `/play`. Each control carries the mode that it was shown with. */
export function playPanel(t: Words, panel: Panel): PrivatePost {
  const { mode, callerId, awaiting, challenges, obstacle, hasCompany, hasDaily, isSubscribed } = panel;
  const ownRows = awaitingRows(t, awaiting, callerId);
  const forMatch = [
    hasCompany && button(t, 'playFind', [mode], { style: Primary }),
    button(t, 'playComputer', [mode], { style: Primary }),
  ];
  const forServer = [
    hasCompany && !obstacle && button(t, 'playRaid', [mode]),
    hasDaily && button(t, 'playDaily', [], { id: 'daily' }),
    isSubscribed !== null &&
      button(t, 'playNotify', [mode, isSubscribed ? 'off' : 'on'], isSubscribed ? { style: Success } : {}),
  ];
  // A message has five rows at most, so the buttons share one when the reader's matches take two.
  const buttons =
    ownRows.length > 1
      ? buttonRows(...forMatch, ...forServer)
      : [...buttonRows(...forMatch), ...buttonRows(...forServer)];
  // A menu comes last, so that a double tap on Play only opens a list.
  const rows = hasCompany
    ? [modeMenu(t, mode), ...buttons, personPicker(t, mode)]
    : [...buttons, modeMenu(t, mode)];
  const challenge = challenges.find(({ rules }) => rules.mode === mode) ?? challenges[0];
  return privately({
    content: lines(
      awaiting.length > 0 && t('play.awaiting', { count: awaiting.length }),
      obstacle || t('play.title', { mode: t(`mode.${mode}`), about: t(`play.about.${mode}`) }),
      !obstacle && challenge && someoneWaits(t, challenge),
      small(isSubscribed && t('play.subscribed', { button: t('button.playNotify') })),
    ),
    rows: [...ownRows, ...(obstacle ? buttonRows(...forServer) : rows)],
  });
}

/** Offers someone's open challenge to a member who looked for an opponent in `mode`, on other terms. */
export function otherTerms(t: Words, challenge: PublicMatch, mode: DuelMode): PrivatePost {
  return privately({
    content: lines(someoneWaits(t, challenge), termsOf(t, challenge)),
    rows: buttonRows(
      button(t, 'accept', [challenge.id], { style: Success }),
      button(t, 'playOwn', [], { id: customId('playFind', mode, OWN) }),
    ),
  });
}

function someoneWaits(t: Words, challenge: NamedListing): string {
  const name = nameOf(t, challenge, challenge.host);
  return t('play.someoneWaits', { name, mode: t(`mode.${challenge.rules.mode}`) });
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
