import { defineConfig } from 'vitest/config';
import base from '../../vitest.config.js';

export default defineConfig({
  test: {
    ...base.test,
    include: [
      'test/{store,service,e2e,release}/**/*.test.ts',
      'test/http/api.test.ts',
      'test/postgres/*.check.ts',
    ],
    globalSetup: ['test/support/scratch-setup.ts', 'test/postgres/server-setup.ts'],
  },
});
