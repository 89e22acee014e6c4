import { back } from '../../../service/spectators/backing.js';
import { refuse, tell } from '../../answering/answers.js';
import type { Presses } from '../../answering/buttons.js';
import { flagged } from '../../parts/names.js';

export const presses: Presses = {
  inMatch: {
    async back(context, match, [side]): Promise<void> {
      const { service, caller, t } = context;
      const seat = side === '1' ? 1 : 0;
      const refused = await back(service, caller, match, seat);
      await (refused
        ? refuse(context, refused.refusal)
        : tell(context, t('board.backed', { name: flagged(t, match, seat) })));
    },
  },
};
