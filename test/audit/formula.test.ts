import { expect, test } from 'vitest';
import { resultOf } from './run.js';

test("the paper's ridgeless variance is refuted below δ = 1, exactly, and repaired", async () => {
  const result = await resultOf('variance = sigma^2*min(delta, 1)/(delta - 1)', {
    limit: 'lambda_tilde -> 0',
  });
  expect(result).toMatchObject({
    status: 'refuted',
    against: 'theorem',
    counterexample: { exact: { inputs: { delta: '1/2', sigma: '1' }, expected: '1', actual: '-1' } },
    suggestion: 'variance = sigma^2*min(delta, 1)/abs(delta - 1)',
    notes: ['It holds for delta > 1 (proved), and fails for delta < 1.'],
  });
});
