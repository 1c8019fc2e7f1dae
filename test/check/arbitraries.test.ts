import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  KERNEL_KINDS,
  logUniform,
  models,
  parameters,
  polynomialKernels,
  polynomialTeachers,
  TEACHER_KINDS,
} from '../../src/check/arbitraries.js';
import { preferring } from '../../src/check/preferring.js';
import { requireFinite } from '../../src/model/assumptions.js';
import { readKernel } from '../../src/model/kernel.js';
import { readTeacher } from '../../src/model/teacher.js';

const draw = (arbitrary, numRuns = 1000) => fc.sample(arbitrary, { seed: 1, numRuns, unbiased: true });
const share = (values, holds) => values.filter(holds).length / values.length;
const shrunk = (arbitrary, fails) =>
  fc.check(
    fc.property(arbitrary, (value) => !fails(value)),
    { seed: 1, unbiased: true },
  ).counterexample[0];

test('logUniform gives each decade its share, and shrinks towards 1', () => {
  const values = draw(logUniform(1e-3, 10), 4000);
  expect([Math.min(...values), Math.max(...values)]).toEqual([1e-3, 10]);
  for (const low of [1e-3, 1e-2, 0.1, 1]) {
    expect(share(values, (value) => value >= low && value < 10 * low)).toBeCloseTo(0.25, 1);
  }
  expect(
    [logUniform(1e-3, 10), logUniform(5, 50), logUniform(1e-3, 0.1)].map((one) => shrunk(one, () => true)),
  ).toEqual([1, 5, 0.1]);
});

test.each(
  Object.entries({
    'a tiny ridge': ({ lambda, kernelTail }) => lambda + kernelTail < 1e-12,
    'a huge ridge': ({ lambda }) => lambda > 1e3,
    'δ = 1': ({ delta }) => delta === 1,
    'δ just under 1': ({ delta }) => delta < 1 && delta > 1 - 1e-6,
    'δ just over 1': ({ delta }) => delta > 1 && delta < 1 + 1e-6,
    'a tiny δ': ({ delta }) => delta < 1e-6,
    'a huge δ': ({ delta }) => delta > 1e6,
    'a negative α': ({ alpha }) => alpha < 0,
    'no signal': ({ alpha }) => alpha === 0,
    'no noise': ({ sigma }) => sigma === 0,
    'no tail': ({ teacherTail }) => teacherTail === 0,
  }),
)('parameters reach %s', (_, isThere) => {
  expect(share(draw(parameters), isThere)).toBeGreaterThan(0.03);
});

test.each(Object.entries(KERNEL_KINDS))('%s kernels are known to be positive semidefinite', (_, texts) => {
  for (const text of new Set<string>(draw(texts, 25))) {
    expect(requireFinite(readKernel(text), readTeacher('x'), 10), text).toEqual([]);
  }
});

test.each(Object.entries(TEACHER_KINDS))('%s teachers have finite energy', (_, texts) => {
  for (const text of new Set<string>(draw(texts, 12))) {
    const energy = readTeacher(text).tail(-1).value;
    expect(energy > 0 && energy < Infinity, text).toBe(true);
  }
});

test.each([
  ['kinked', ['abs', 'relu', 'sign', 'step']],
  ['oscillating', ['cos', 'sin', 'x*sin']],
  ['saturating', ['atan', 'erf', 'sigmoid', 'tanh']],
  ['rectified', ['gelu', 'softplus']],
])('%s teachers reach %j', (kind, names) =>
  expect(new Set(draw(TEACHER_KINDS[kind], 100).map((text) => text.split('(')[0]))).toEqual(new Set(names)),
);

test('polynomial kernels are dense up to the phase, and sparse above', () => {
  const mu = draw(polynomialKernels(2), 40).map((text) =>
    readKernel(text)
      .coefficients(6)
      .map(({ value }) => value),
  );
  const present = (k) => share(mu, (values) => values[k] > 0);
  expect([0, 1, 2, 6].map(present)).toEqual([1, 1, 1, 0]);
  for (const k of [3, 4, 5]) expect(Math.abs(present(k) - 0.5)).toBeLessThan(0.3);
  expect(draw(polynomialTeachers(), 40).join()).toMatch(/ - .*x\^4/);
});

test('any part of a model can be fixed', () => {
  const drawn = draw(models({ kernel: fc.constant('z') }), 100);
  expect(new Set(drawn.map(({ kernel }) => kernel))).toEqual(new Set(['z']));
  expect(new Set(drawn.map(({ phase }) => phase))).toEqual(new Set([1, 2, 3, 4]));
});

test('a model shrinks to the simplest one', () => {
  expect(shrunk(models(), () => true)).toEqual({
    kernel: '1 + z',
    teacher: 'x',
    lambda: 1,
    sigma: 0,
    phase: 1,
    delta: 1,
  });
});

test.each([
  [[2], '1 + z + z^2'],
  [[3], '1 + z + z^3'],
  [[4], '1 + z + z^4'],
  [[5], '1 + z + z^5'],
  [[2, 3], '1 + z + z^2 + z^3'],
  [[2, 4], '1 + z + z^2 + z^4'],
  [[3, 4], '1 + z + z^3 + z^4'],
  [[2, 3, 4], '1 + z + z^2 + z^3 + z^4'],
  [[4, 5], '1 + z + z^2 + z^3 + z^4 + z^5'],
  [[6], 'exp(z)'],
])('a fault that needs the degrees %j shrinks to %s', (degrees, simplest) => {
  const hasThem = (text) => degrees.every((k) => readKernel(text).coefficients(k)[k].value > 0);
  expect(shrunk(KERNEL_KINDS.named, hasThem)).toBe(simplest);
});

test('a polynomial teacher may lack any degree', () =>
  expect(draw(polynomialTeachers(1), 100)).toContainEqual(expect.stringMatching(/^-\S*x\S*$/)));

test('preferred values are tried first, in order, and then the usual shrinking', () => {
  const numbers = preferring([7, 500, 300], fc.nat(1000));
  expect([(n) => n > 100, (n) => n > 600].map((fails) => shrunk(numbers, fails))).toEqual([500, 601]);
  expect([...numbers.shrink(300, undefined)].map(({ value }) => value)).toEqual([7, 500]);
  expect([numbers.canShrinkWithoutContext(5), numbers.canShrinkWithoutContext(-5)]).toEqual([true, false]);
});
