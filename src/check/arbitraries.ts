import fc from 'fast-check';
import type { Model } from '../model/types.js';
import { preferring } from './preferring.js';

/**
 * Evenly spread in the logarithm, with three digits. It shrinks towards 1, or the nearest end.
 * `fc.double` would put nearly all its draws beside 0.
 */
export function logUniform(low: number, high: number): fc.Arbitrary<number> {
  const steps = 30;
  const centre = Math.min(Math.max(1, low), high);
  const step = (bound: number): number => Math.trunc(steps * Math.log10(bound / centre));
  return fc
    .integer({ min: step(low), max: step(high) })
    .map((exponent) =>
      Math.min(Math.max(Number((centre * 10 ** (exponent / steps)).toPrecision(3)), low), high),
    );
}

const orZero = (values: fc.Arbitrary<number>): fc.Arbitrary<number> =>
  fc.oneof({ arbitrary: values, weight: 7 }, { arbitrary: fc.constant(0), weight: 1 });

const signed = (values: fc.Arbitrary<number>): fc.Arbitrary<number> =>
  fc.tuple(values, fc.boolean()).map(([value, isNegative]) => (isNegative ? -value : value));

/** The scalars that Theorem 1 takes, over many orders of magnitude, with δ often at or beside 1. */
export const parameters = fc.record(
  {
    lambda: logUniform(1e-18, 1e6),
    kernelTail: fc.oneof(fc.constant(0), logUniform(1e-6, 10)),
    mu: logUniform(1e-4, 1e4),
    delta: fc.oneof(
      logUniform(0.1, 10),
      logUniform(1e-12, 1e12),
      signed(logUniform(1e-12, 0.1)).map((offset) => 1 + offset),
      fc.constant(1),
    ),
    alpha: orZero(signed(logUniform(1e-2, 1e2))),
    teacherTail: orZero(logUniform(1e-3, 10)),
    sigma: orZero(logUniform(1e-2, 10)),
  },
  { noNullPrototype: true },
);

const weights = fc.constantFrom('1', '2', '1/2', '3', '1/3', '1/5', '3/2', '1/10', 'sqrt(2)');
const times = (weight: string, factor: string): string => {
  if (weight === '1' || factor === '1') return factor === '1' ? weight : factor;
  return weight.startsWith('1/') ? `${factor}${weight.slice(1)}` : `${weight}*${factor}`;
};

/** Σ c_k·variable^k. Degrees up to `dense` are all there, and the others up to `degree` may be. */
function series(
  variable: string,
  dense: number,
  degree: number,
  signs: readonly string[],
): fc.Arbitrary<string> {
  const term = (k: number): fc.Arbitrary<string> => {
    const factor = ['1', variable].at(k) ?? `${variable}^${k}`;
    const present = fc
      .tuple(fc.constantFrom(...signs), weights)
      .map(([sign, c]) => ` ${sign} ${times(c, factor)}`);
    return k <= dense ? present : fc.option(present, { nil: '', freq: 2 });
  };
  return fc
    .tuple(...Array.from({ length: degree + 1 }, (_, k) => term(k)))
    .map((terms) => terms.join('').replace(/^ \+ /, '').replace(/^ - /, '-') || variable);
}

/** Polynomials with μ_k > 0 up to the phase, and sparse above. */
export const polynomialKernels = (phase = 1): fc.Arbitrary<string> => series('z', phase, phase + 3, ['+']);
export const polynomialTeachers = (degree = 4): fc.Arbitrary<string> => series('x', -1, degree, ['+', '-']);

/** Each has f(1) = 1 and no negative Taylor coefficient, so sums, products and compositions are kernels too. */
const unitKernels = (argument: string): fc.Arbitrary<string> =>
  fc.oneof(
    weights.map((scale) => `exp(${times(scale, `(${argument} - 1)`)})`),
    fc.integer({ min: 2, max: 6 }).map((degree) => `((1 + ${argument})/2)^${degree}`),
    fc.integer({ min: 1, max: 3 }).map((pole) => `${pole}/(${pole + 1} - ${argument})`),
    fc.constant(`(sqrt(1 - (${argument})^2) + (pi - acos(${argument}))*(${argument}))/pi`),
  );

const namedKernels = fc.oneof(
  fc.constant('exp(z)'),
  fc
    .tuple(fc.integer({ min: 1, max: 6 }), weights)
    .map(([degree, offset]) => `polynomial(${degree}, ${offset})`),
  weights.map((scale) => `rbf(${scale})`),
  weights.map((scale) => `laplace(${scale})`),
  fc.integer({ min: 1, max: 3 }).map((depth) => `nngp(${depth})`),
  fc.integer({ min: 1, max: 3 }).map((depth) => `ntk(${depth})`),
  fc
    .constantFrom('relu(x)', 'erf(x)', 'sin(x) + 1', 'step(x)', 'exp(x/2)')
    .map((g) => `random_feature(${g})`),
);

/** The polynomials 1 + z + … with coefficients 0 and 1, fewest terms first. */
const SIMPLE_KERNELS = [
  ...[[], [2], [3], [4], [5], [2, 3], [2, 4], [3, 4], [2, 3, 4], [2, 3, 4, 5]].map((degrees) =>
    ['1 + z', ...degrees.map((k) => `z^${k}`)].join(' + '),
  ),
  'exp(z)',
];
const SIMPLE_TEACHERS = ['x', '1', 'x^2', 'x^3', 'x^4', 'x + x^2', 'relu(x)', 'sin(x)', 'tanh(x)'];

function shrinkingTo<Kind extends string>(
  simplest: readonly string[],
  kinds: Record<Kind, fc.Arbitrary<string>>,
): Record<Kind, fc.Arbitrary<string>> {
  const entries = Object.entries<fc.Arbitrary<string>>(kinds).map(([kind, texts]) => [
    kind,
    preferring(simplest, texts),
  ]);
  return Object.fromEntries(entries) as Record<Kind, fc.Arbitrary<string>>;
}

export const KERNEL_KINDS = shrinkingTo(SIMPLE_KERNELS, {
  series: fc.integer({ min: 1, max: 4 }).chain(polynomialKernels),
  named: namedKernels,
  sum: fc.tuple(namedKernels, weights, namedKernels).map(([f, weight, h]) => `${f} + ${times(weight, h)}`),
  product: fc.tuple(namedKernels, fc.oneof(namedKernels, polynomialKernels())).map(([f, h]) => `${f}*(${h})`),
  composition: fc.oneof(
    unitKernels('z').chain((inner) => unitKernels(`(${inner})`)),
    fc.tuple(namedKernels, fc.integer({ min: 2, max: 3 })).map(([f, degree]) => `(1 + ${f})^${degree}`),
  ),
});

const affine = fc
  .tuple(fc.constantFrom('1', '2', '1/2', '3/2'), fc.constantFrom('', ' - 1', ' + 1/2', ' - 0.3'))
  .map(([slope, shift]) => times(slope, 'x') + shift);
const applied = (...names: string[]): fc.Arbitrary<string> =>
  fc
    .tuple(fc.constantFrom(...names), affine, fc.constantFrom('', ' + x', ' + 1', ' - x^2/3'))
    .map(([name, argument, rest]) => `${name}(${argument})${rest}`);

export const TEACHER_KINDS = shrinkingTo(SIMPLE_TEACHERS, {
  polynomial: fc.oneof(
    polynomialTeachers(),
    fc.integer({ min: 1, max: 5 }).map((k) => `hermite(${k})`),
  ),
  kinked: applied('relu', 'abs', 'sign', 'step'),
  oscillating: applied('sin', 'cos', 'x*sin'),
  saturating: applied('tanh', 'erf', 'sigmoid', 'atan'),
  rectified: applied('softplus', 'gelu'),
});

/** Kernels in `z`, positive semidefinite by construction. */
export const kernels: fc.Arbitrary<string> = fc.oneof(...Object.values(KERNEL_KINDS));

/** Teachers in `x`, of finite energy. */
export const teachers: fc.Arbitrary<string> = fc.oneof(...Object.values(TEACHER_KINDS));

export type ModelParts = { readonly [Key in keyof Model]?: fc.Arbitrary<Model[Key]> };

/** Whole models, of which any part can be drawn otherwise. A kernel may break A.3 in the phase drawn. */
export function models(parts: ModelParts = {}): fc.Arbitrary<Model> {
  const usual = {
    kernel: kernels,
    teacher: teachers,
    lambda: preferring([1, 0], orZero(fc.oneof(logUniform(1e-3, 10), logUniform(1e-12, 1e6)))),
    sigma: preferring([0, 1], orZero(logUniform(1e-3, 100))),
    phase: fc.oneof(fc.integer({ min: 1, max: 2 }), fc.integer({ min: 1, max: 4 })),
    delta: fc.oneof(logUniform(0.2, 5), logUniform(1e-6, 1e6), fc.constant(1)),
  };
  return fc.record({ ...usual, ...parts }, { noNullPrototype: true });
}
