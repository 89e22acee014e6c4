import { test } from 'vitest';
import { NPM_RELEASES } from './supplies.js';
import { documented, playAfter, repositoryUrl } from './support.js';

test.each(NPM_RELEASES)('installed from a git URL by npm %i, the bot plays a match', async (npm) => {
  await playAfter(npm, documented('docs/hosting.md', 'REPOSITORY_URL', repositoryUrl()));
});
