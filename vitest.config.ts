import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const dist = fileURLToPath(new URL('dist', import.meta.url));

// c8 sees only code that Node itself loads, so under it the tests import the built files.
const underCoverage = process.env.NODE_V8_COVERAGE !== undefined;
const builtFiles = [{ find: /^(?:\.\.\/)+((?:src|properties)\/.*\.js)$/, replacement: `${dist}/$1` }];

export default defineConfig({
  resolve: { alias: underCoverage ? builtFiles : [] },
  test: {
    include: ['test/**/*.test.ts'],
    pool: 'forks',
    maxWorkers: 2,
    testTimeout: 180_000,
    hookTimeout: 180_000,
    setupFiles: ['test/setup.ts'],
    server: { deps: { external: [/\/dist\//] } },
  },
});
