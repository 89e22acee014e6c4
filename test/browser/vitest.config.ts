import { defineConfig } from 'vitest/config';

// These files do not end in .test.ts, which keeps them out of `npm test`.
export default defineConfig({
  test: {
    include: ['test/browser/*.browser.ts'],
    fileParallelism: false,
    testTimeout: 240_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 20_000 } },
  },
});
