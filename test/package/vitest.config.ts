import { defineConfig } from 'vitest/config';
import base from '../../vitest.config.js';

export default defineConfig({
  test: {
    ...base.test,
    include: ['test/package/*.check.ts'],
    globalSetup: ['test/support/scratch-setup.ts', 'test/package/supplies.ts'],
    testTimeout: 15 * 60_000,
  },
});
