import { expect, test } from 'vitest';
import { simulate } from '../../dist/bin/index.js';

const small = { kernel: 'z', teacher: 'x', lambda: 0, sigma: 1, dim: 20, samples: 30, workers: 1 };

test('least squares has the variance that numpy measures, and not the predicted 2', async () => {
  const [point] = (await simulate({ ...small, precision: '0.3%' })).points;
  expect(point.test.stderr / point.test.mean).toBeLessThanOrEqual(0.003);
  expect(Math.abs(point.variance.mean - 2.07)).toBeLessThan(4 * Math.hypot(point.variance.stderr, 0.003));
  expect(point.predicted.variance).toBeCloseTo(2, 10);
});

test('the seed fixes the result, whatever the workers', async () => {
  const testError = async (options) => (await simulate({ ...small, trials: 20, ...options })).points[0].test;
  const first = await testError({ seed: 5 });
  expect(await testError({ seed: 5, workers: 2 })).toEqual(first);
  expect(await testError({ seed: 6 })).not.toEqual(first);
});

test('without dim it takes one for the phase, and says so', async () => {
  const { model, notes } = await simulate({ phase: 2, delta: 0.1, trials: 2, workers: 1 });
  expect(model).toMatchObject({ dim: 25, samples: 31 });
  expect(notes).toContain('no dim was given: using dim = 25');
});

test('a problem too singular for double precision is answered with the ridge that it took', async () => {
  const { points, estimator } = await simulate({
    ...small,
    kernel: 'exp(z)',
    dim: 2,
    samples: 40,
    trials: 2,
  });
  expect(estimator).toBe('plain');
  expect(points[0].raisedLambda).toBeLessThan(1e-9);
});

test.each([
  [{ trials: 5, precision: 0.1 }, /not both/],
  [{ precision: 5 }, /below 1/],
  [{ trials: 0 }, /trials/],
  [{ estimator: 'exact' }, /averaged.*plain/],
  [{ teacher: '0', lambda: 'best' }, /infinite/],
])('refuses %j', async (options, cause) => {
  await expect(simulate({ ...small, ...options })).rejects.toThrow(cause);
});

test('the sizes at which least squares has no mean error get a note', async () => {
  // An inverse Wishart matrix has a mean only if n and d are at least 2 apart.
  const { notes } = await simulate({ ...small, samples: [18, 19, 21, 22], trials: 2 });
  expect(notes.flatMap((note) => /^At (\d+) samples, next to/.exec(note)?.[1] ?? [])).toEqual(['19', '21']);
});

test.each([
  ['relu(x - 3)', true],
  ['relu(x)', false],
])('a plain estimate for %s gets a note on rare inputs: %s', async (teacher, isRare) => {
  const { notes } = await simulate({ ...small, teacher, dim: 10, estimator: 'plain', trials: 2 });
  expect(/rare inputs/.test(notes.join())).toBe(isRare);
});
