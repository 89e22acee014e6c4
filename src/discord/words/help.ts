import { LABELS } from './labels.js';

export const HELP = `⚓ **Harbor Clash**: sink your opponent's hidden fleet before they sink yours.
1. \`/challenge\` a friend, anyone, or me.
2. Press **${LABELS.quick}** for a random fleet, or **${LABELS.panel}**. Nobody else sees it.
3. On your turn, tap a column and then a cell.

A ring is a miss, a burst is a hit, and crosses are a wreck.

**Typing instead:** \`/place B2 3 H\` (across; V is down) · \`/fire E6\`
**Your matches:** \`/board\` \`/matches\` \`/resign\`
**Alone:** \`/solo\` \`/daily\`
**Afterwards:** \`/leaderboard\` \`/stats\` \`/replay\`
**You:** \`/preferences\` \`/forget\``;
