import { expect, test } from 'vitest';
import { drawCase, savedCase } from '../../../src/check/fuzz/cases.js';
import { combineExplorations, explorationOf, NOTHING_EXPLORED } from '../../../src/check/fuzz/exploration.js';
import { model, result } from '../claims.js';

const cases = Array.from({ length: 600 }, (_, index) => drawCase(1, index, {}));
const explored = cases.map((one) => explorationOf(one, [])).reduce(combineExplorations, NOTHING_EXPLORED);
const reached = (counts) =>
  Object.keys(counts)
    .filter((name) => counts[name] >= 10)
    .sort();

test('a case depends on the seed and its index', () => {
  expect(drawCase(1, 7, {}).model).toEqual(cases[7].model);
  expect(drawCase(2, 7, {}).model).not.toEqual(cases[7].model);
});

test('the generators reach every kind, family, phase and region', () => {
  expect(explored).toMatchObject({ cases: 600, replayed: 0, simulated: 0, discarded: {} });
  expect(reached(explored.kernels)).toEqual(['composition', 'named', 'product', 'series', 'sum']);
  expect(reached(explored.families)).toEqual([
    'exp',
    'laplace',
    'nngp',
    'ntk',
    'polynomial',
    'random_feature',
    'rbf',
  ]);
  expect(reached(explored.teachers)).toEqual([
    'kinked',
    'oscillating',
    'polynomial',
    'rectified',
    'saturating',
  ]);
  expect(reached(explored.phases)).toEqual(['K = 1', 'K = 2', 'K = 3', 'K = 4']);
  expect(reached(explored.regions)).toHaveLength(10);
  expect(cases.filter(({ isSimulated }) => isSimulated).length / 600).toBeCloseTo(0.25, 1);
});

test('a saved case is always simulated', () =>
  expect(savedCase(-1, model, 0)).toMatchObject({
    isSimulated: true,
    kinds: { kernel: 'corpus', teacher: 'corpus' },
  }));

test('what is given stays fixed', () => {
  const { model: drawn, kinds } = drawCase(1, 0, { kernel: 'z', teacher: 'x', sigma: 3 });
  expect(drawn).toMatchObject({ kernel: 'z', teacher: 'x', sigma: 3 });
  expect(kinds).toEqual({ kernel: 'given', teacher: 'given' });
});

test.each([
  [{ delta: 0.009, lambda: 0, sigma: 0 }, ['δ < 0.01', 'λ = 0', 'σ = 0']],
  [{ delta: 0.01, lambda: 9e-7, sigma: 11 }, ['δ below 1', 'λ < 1e-6', 'σ > 10']],
  [{ delta: 0.9, lambda: 1e-6, sigma: 10 }, ['δ near 1']],
  [{ delta: 1.1, lambda: 100 }, ['δ near 1']],
  [{ delta: 100, lambda: 101 }, ['δ above 1', 'λ > 100']],
  [{ delta: 101 }, ['δ > 100']],
])('%j lies in %j', (part, regions) => {
  expect(Object.keys(explorationOf(savedCase(-1, { ...model, ...part }, 0), []).regions)).toEqual(regions);
});

test('counts a case once for each kind of reason that discarded it', () => {
  const skipped = ['A.3 fails: μ_3 = 0', 'A.3 fails: μ_5 = 0', 'too small; d = 2'].map((reason) =>
    result('skipped', { reason }),
  );
  expect(
    explorationOf(savedCase(-1, model, 0), [
      ...skipped,
      result('passed', { reason: 'held', comparisons: [] }),
    ]),
  ).toMatchObject({
    replayed: 1,
    simulated: 1,
    kernels: { corpus: 1 },
    discarded: { 'A.3 fails': 1, 'too small': 1 },
  });
});
