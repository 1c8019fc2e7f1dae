import v8 from 'node:v8';
import fc from 'fast-check';
import { afterAll } from 'vitest';

fc.configureGlobal({ seed: Number(process.env.KRRCHECK_TEST_SEED ?? 1) });

// vitest kills its forks, so they would never write their coverage.
afterAll(() => v8.takeCoverage());
