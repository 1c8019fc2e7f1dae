import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import reference from '../../fixtures/reference/values.json' with { type: 'json' };
import { parameters } from '../../src/check/arbitraries.js';
import { readKernel } from '../../src/model/kernel.js';
import { readTeacher } from '../../src/model/teacher.js';
import { bestLambda, phaseOf, samplesAt, samplesPerDelta, theorem } from '../../src/theory/asymptotic.js';

const unit = { lambda: 1, kernelTail: 0, mu: 1, delta: 1, alpha: 1, teacherTail: 0, sigma: 1 };

test('matches every reference row to 13 digits', () => {
  expect(reference.theorem).toHaveLength(120);
  for (const { given, expected } of reference.theorem) {
    const computed = theorem(given);
    for (const [name, value] of Object.entries(expected)) {
      expect(Math.abs(computed[name] - value), name).toBeLessThanOrEqual(1e-13 * value);
    }
  }
});

test('never gives NaN or a negative number', () => {
  const valid = (given, isRidgeless) =>
    Object.values(theorem({ ...given, ...(isRidgeless && { lambda: 0 }) })).every((value) => value >= 0);
  expect(fc.check(fc.property(parameters, fc.boolean(), valid), { seed: 1, numRuns: 2000 }).failed).toBe(
    false,
  );
});

describe('without a ridge', () => {
  test('a tiny ridge keeps R⋆ = 1/(μ(1 − δ)), where (8) as printed gives 0', () => {
    expect(theorem({ ...unit, lambda: 1e-17, delta: 0.5 }).rStar).toBeCloseTo(2, 14);
  });

  test('below δ = 1 it interpolates', () => {
    const expected = { rStar: 2, theta: 2, train: 0, test: 1.5, bias: 0.5, variance: 1 };
    expect(theorem({ ...unit, lambda: 0, delta: 0.5 })).toEqual(expected);
  });

  test('above δ = 1 it is least squares', () => {
    const { rStar, train, bias, variance } = theorem({ ...unit, lambda: 0, delta: 4, sigma: 2 });
    expect([rStar, train, bias]).toEqual([Infinity, 3, 0]);
    expect(variance).toBeCloseTo(4 / 3, 14);
  });

  test('at δ = 1 only noise makes a peak', () => {
    expect(theorem({ ...unit, lambda: 0 })).toMatchObject({ theta: 1, bias: 0, variance: Infinity });
    expect(theorem({ ...unit, lambda: 0, sigma: 0 })).toMatchObject({ test: 0, variance: 0 });
    expect(theorem({ ...unit, lambda: 0, sigma: 0, teacherTail: 1 }).bias).toBe(Infinity);
  });
});

test('an infinite ridge predicts 0 everywhere', () => {
  const expected = { rStar: 0, theta: Infinity, train: 16, test: 12, bias: 12, variance: 0 };
  expect(theorem({ ...unit, lambda: Infinity, alpha: 3, teacherTail: 3, sigma: 2 })).toEqual(expected);
});

test("the best ridge is μ(σ² + tail)/α², less the kernel's own", () => {
  const phase = { mu: 2, alpha: 3, kernelTail: 0.5, teacherTail: 5 };
  expect(bestLambda(phase, 2)).toBe(1.5);
  expect(bestLambda({ ...phase, kernelTail: 7 }, 2)).toBe(0);
  expect(bestLambda({ ...phase, alpha: 0 }, 2)).toBe(Infinity);
  expect(bestLambda({ ...phase, alpha: 0, teacherTail: 0 }, 0)).toBe(0);
});

test("takes from a model its phase's coefficients and the tails above", () => {
  const given = phaseOf(readKernel('5 + 2*z + z^2/2 + z^3'), readTeacher('3*x + x^2'), 1);
  expect(given).toEqual({ mu: 2, alpha: 3, kernelTail: 1.5, teacherTail: 2 });
});

test('n is δ·d^K/K!, rounded, and at least 1', () => {
  expect(samplesPerDelta(3, 12)).toBe(288);
  expect([samplesAt(0.5, 2, 11), samplesAt(1e-9, 1, 10)]).toEqual([30, 1]);
});
