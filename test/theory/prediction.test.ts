import { describe, expect, test } from 'vitest';
import reference from '../../fixtures/reference/values.json' with { type: 'json' };
import { finite } from '../../src/theory/finite.js';
import { bestFiniteLambda, degreesOf, predictFinite } from '../../src/theory/prediction.js';

const linear = { kernel: 'z', teacher: 'x', lambda: 0, sigma: 1, dim: 20, samples: 30 };

function expectClose(computed, expected, tolerance = 1e-12) {
  for (const [name, value] of Object.entries<number>(expected)) {
    expect(Math.abs(computed[name] - value), name).toBeLessThanOrEqual(tolerance * value);
  }
}

test.each(reference.finite)('matches the reference for $kernel and $teacher at d = $dim', (row) => {
  const problem = { ...row, lambda: Number(row.lambda), sigma: Number(row.sigma) };
  for (const { samples, ...expected } of row.points) {
    expectClose(predictFinite({ ...problem, samples }), expected, 1e-8);
  }
});

test("above the kernel's rank and without a ridge it is least squares", () => {
  const expected = { kappa: 0, gamma: 2 / 3, train: 1 / 3, bias: 0, variance: 2, test: 2 };
  expectClose(predictFinite(linear), expected);
});

test('below the rank it interpolates', () => {
  const expected = { kappa: 3 / 4, gamma: 1 / 4, train: 0, bias: 3 / 4, variance: 4 / 3 };
  expectClose(predictFinite({ ...linear, sigma: 2, samples: 5 }), expected);
});

test('at the rank the variance is infinite, and a tiny ridge keeps its digits', () => {
  expect(predictFinite({ ...linear, samples: 20 })).toMatchObject({ bias: 0, variance: Infinity });
  // Here κ² = λ(1 + κ) and γ = 1/(1 + κ)².
  expectClose(predictFinite({ ...linear, samples: 20, lambda: 1e-30 }), { kappa: 1e-15, variance: 5e14 });
});

test('what the kernel lacks acts as noise, and stays in the bias', () => {
  const degrees = [
    { mu: 1, multiplicity: 20, alphaSquared: 1 },
    { mu: 0, multiplicity: 209, alphaSquared: 2 },
  ];
  expectClose(finite(degrees, { lambda: 0, sigma: 0, samples: 30 }), { bias: 6, train: 2 / 3 });
});

test('an infinite ridge predicts 0 everywhere', () => {
  const expected = { kappa: Infinity, gamma: 0, train: 13, test: 4, bias: 4, variance: 0 };
  expect(predictFinite({ ...linear, teacher: '2*x', sigma: 3, lambda: Infinity })).toMatchObject(expected);
});

test('lumps the degrees above the order into one', () => {
  const [, , lumped] = degreesOf({ ...linear, kernel: 'z^2', teacher: 'x^2', dim: 4 }, 1);
  expectClose(lumped, { mu: 3 / 4, alphaSquared: 1 });
  expect(lumped.multiplicity).toBe(Infinity);
});

test.each([
  { kernel: 'ntk(2)', teacher: 'relu(x)', dim: 6, samples: 3000 },
  { kernel: 'laplace(1)', teacher: 'sign(x)', dim: 10, samples: 1e6 },
  { kernel: 'exp(z)', teacher: 'abs(x)', dim: 4, samples: 1e9 },
])('keeps enough degrees for $kernel', (model) => {
  const problem = { ...model, lambda: 1e-3, sigma: 0.5 };
  const predicted = predictFinite(problem);
  expectClose(predicted, finite(degreesOf(problem, 2000), problem), 1e-9);
  expect(predicted.warning).toBeUndefined();
});

// A low teacher leaves only γ to the high degrees. A faint high degree of the kernel leaves only the bias.
describe.each([
  ['γ', { kernel: '1 + z + z^12', teacher: 'x' }],
  ['the bias', { kernel: '1 + z + z^12/10^7', teacher: 'cos(7*x)' }],
])('where the high degrees move only %s', (_, model) => {
  test.each([1e-9, 1, 1e9])('none is dropped, with the kernel scaled by %d', (scale) => {
    for (const [dim, samples] of [
      [3, 30],
      [3, 3000],
      [12, 3000],
    ]) {
      for (const size of [1e-9, 1e9]) {
        const [kernel, teacher] = [`${scale}*(${model.kernel})`, `${size}*${model.teacher}`];
        const problem = { kernel, teacher, dim, samples, lambda: scale, sigma: size };
        expectClose(predictFinite(problem), finite(degreesOf(problem, 12), problem), 1e-11);
      }
    }
  });
});

test('warns, and then refuses, where degrees past the limit matter', () => {
  const problem = { kernel: 'laplace(1)', teacher: 'abs(x)', dim: 2, lambda: 0, sigma: 0.5 };
  expect(predictFinite({ ...problem, samples: 50 }).warning).toMatch(/degrees above 2000 still matter/);
  expect(() => predictFinite({ ...problem, samples: 1e6 })).toThrow(/use fewer samples or a larger ridge/);
});

test("the best ridge of linear regression is Bayes's, σ²/α²", () => {
  expect(bestFiniteLambda({ ...linear, teacher: '2*x', sigma: 3 })).toBeCloseTo(9 / 4, 5);
  expect(bestFiniteLambda({ ...linear, sigma: 0 })).toBe(0);
  expect(bestFiniteLambda({ ...linear, teacher: '1' })).toBe(Infinity);
});
