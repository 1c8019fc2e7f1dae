// Predictions that rest on coefficients which are lost in rounding. The right values are from mpmath.

import { expect, test } from 'vitest';
import { predict } from '../../src/api/predict.js';
import { resultOf } from '../audit/run.js';

const ridgeless = { teacher: 'x', sigma: 0.1, lambda: 0 };

test('eigenvalues down to 1e-185 still give the right error, with no note', async () => {
  const { points, notes } = await predict({ ...ridgeless, kernel: 'rbf', dim: 3, samples: 10_000 });
  expect(points[0].test).toBeCloseTo(4.02897, 5);
  expect(notes).toEqual([]);
});

// As if the kernel had finite rank, these would be 0.036 and 0.0016, and not 4.81 and 0.21.
test.each([
  ['rbf', 30_000],
  ['random_feature(sigmoid(x))', 1000],
])('%s with no ridge is refused at n = %d', async (kernel, samples) =>
  expect(predict({ ...ridgeless, kernel, dim: 3, samples })).rejects.toThrow(/lost in rounding/),
);

test('a note covers the error where a large constant hides the tail of a teacher', async () => {
  const model = { kernel: 'exp(z)', sigma: 0, delta: 2 };
  const { points, notes } = await predict({ ...model, teacher: 'sqrt(1 + x^2) + 1e7' });
  const [, bound] = /may be off by up to (\S+)/.exec(notes.join('\n'));
  expect(Math.abs(points[0].test - 0.209902)).toBeLessThan(Number(bound));
  expect((await predict({ ...model, teacher: 'sqrt(1 + x^2)' })).notes.join()).not.toMatch(/off by/);
});

test.each([
  { kernel: 'random_feature(softplus(x/100))', teacher: 'x', sigma: 0.1, phase: 2 },
  { kernel: '1 + z', teacher: 'tanh(x/10000)', sigma: 0 },
])('at the peak, a tail that cannot be told from 0 gets a note: %j', async (model) =>
  expect((await predict({ ...model, delta: 1, lambda: 0 })).notes.join()).toMatch(
    /whether the test error is finite/,
  ),
);

// All but the last are true, and the last is false by 0.165.
test.each([
  ['train = 0', { ...ridgeless, dim: 2, samples: 400 }],
  ['bias > 0', { ...ridgeless, dim: 2, samples: 200 }],
  ['variance > 0', { teacher: 'x', lambda: 1e100, sigma: 1e-100, dim: 10 }],
  ['teacher_tail > 0', { teacher: 'tanh(x/10000)', dim: 10 }],
  ['teacher_tail = 0', { teacher: 'sqrt(1 + x^2) + 1e7', dim: 10 }],
])('%s is left open on %j', async (claim, model) =>
  expect((await resultOf(claim, { kernel: 'exp(z)', against: 'finite', ...model })).status).toBe(
    'inconclusive',
  ),
);

test('an exact 0 still refutes a strict inequality', async () =>
  expect(
    (await resultOf('train > 0', { ...ridgeless, kernel: 'exp(z)', dim: 2, samples: 20, against: 'finite' }))
      .status,
  ).toBe('refuted'));

test.each([
  ['exp(-d) > 0', 1000, 'passed'],
  ['exp(-d) = 0', 1000, 'inconclusive'],
  ['1 - exp(-d) < 1', 64, 'passed'],
  ['d^3 + 1 > d^3', 1e6, 'passed'],
  ['exp(-1000*test) > 0', 10, 'passed'],
  ['N(4) > d*(d - 1)*(d + 1)*(d + 6)/24 - 1', 1e6, 'passed'],
  ['N(4) != d*(d - 1)*(d + 1)*(d + 6)/24', 1e6, 'refuted'],
  ['(d + 1)^3 > d^3 + 3*d^2 + 3*d + 1', 1e6, 'refuted'],
])('%s, whose sides round to one double at d = %d, is %s', async (claim, dim, status) =>
  expect((await resultOf(claim, { dim, samples: 10, against: 'finite' })).status).toBe(status),
);

// With 60 points the 20 features are all learned, and the error is near σ²·20/40. Theorem 1 in phase 1 gives 2.15.
test('a formula that holds at the given size is not refuted by the limit, unless that judge is named', async () => {
  const model = { kernel: '1 + z + z^2', teacher: 'x^2', lambda: 0.001, sigma: 0.1, dim: 5, samples: 60 };
  expect((await resultOf('test < 0.1', model)).status).toBe('inconclusive');
  expect((await resultOf('test < 0.1', { ...model, against: 'theorem' })).status).toBe('refuted');
  expect((await resultOf('test > 2', model)).notes.join()).toMatch(/judged by Theorem 1/);
});

// By 20,000 draws in numpy the bias is 4.43e-10, which is less than the simulator's allowance for rounding.
test.each(['bias = 3*lambda^2*d^2/n^2', 'bias = -lambda^2/n', 'n*bias = 0'])(
  '%s does not pass on a tiny bias',
  async (claim) =>
    expect((await resultOf(claim, { kernel: 'z', teacher: 'x', dim: 5, samples: 30 })).status).toBe(
      'inconclusive',
    ),
);

test('a bias that is 0 does pass', async () =>
  expect((await resultOf('n*bias = 0', { ...ridgeless, kernel: 'z', dim: 5, samples: 30 })).status).toBe(
    'passed',
  ));

test.each([{}, { dim: 20 }])(
  'a kernel whose value at 1 falls short of its series is refused, with %j',
  async (size) =>
    expect(predict({ kernel: 'np.where(z == 1, 2, exp(z))', lambda: 1, ...size })).rejects.toThrow(
      /not positive semidefinite/,
    ),
);

test('the bias at the peak is about the square root of λ/μ over 2, even where its square underflows', async () => {
  const { points } = await predict({ kernel: '1e230*(1 + z)', teacher: 'x', lambda: 1e-100, delta: 1 });
  expect(points[0].bias / 5e-166).toBeCloseTo(1, 9);
});
