// How far the error bounds of a model's coefficients can move a prediction: to first order for the finite-d one, and by
// moving each parameter to its bounds for Theorem 1.

import type { Errors } from '../model/types.js';
import { type Parameters, type Phase, theorem } from './asymptotic.js';
import { type Degree, type Finite, missed, type Regression } from './finite.js';

/** A kernel's shares add up to f(1) within this part of it. */
const OF_THE_TOTAL = 1e-13;
/** Below this a square has underflowed. */
const LEAST = 1e-300;
/** Results are printed to six digits. */
const VISIBLE = 1e-6;

export type Widths = Readonly<Record<keyof Finite, number>>;

const sum = (degrees: readonly Degree[], term: (degree: Degree) => number): number =>
  degrees.reduce((total, degree) => total + term(degree), 0);

/** The relative uncertainty of κ. Degrees that are not learned act as one ridge, which is better known than its parts. */
function ofKappa(degrees: readonly Degree[], { samples }: Regression, { kappa, gamma }: Finite): number {
  const errorOf = (degree: Degree): number => degree.errors?.mu ?? 0;
  if (kappa === Infinity || sum(degrees, errorOf) === 0) return 0;
  const isLearned = (degree: Degree): boolean => missed(degree, samples, kappa) < 1 / 2;
  const learned = degrees.filter(isLearned);
  const others = degrees.filter((degree) => !isLearned(degree));
  const total = sum(degrees, ({ mu }) => mu);
  const ridge = Math.min(sum(others, errorOf), OF_THE_TOTAL * total + sum(learned, errorOf));
  const misplaced = sum(others, (degree) => {
    const error = Math.min(errorOf(degree), total);
    return error * (1 - missed({ ...degree, mu: degree.mu + error }, samples, kappa));
  });
  const direct = sum(learned, (degree) => errorOf(degree) * missed(degree, samples, kappa));
  return kappa === 0 ? Infinity : (ridge + misplaced + direct) / kappa / (1 - gamma);
}

export function widthsOf(degrees: readonly Degree[], regression: Regression, result: Finite): Widths {
  const { lambda, sigma, samples } = regression;
  const { kappa, gamma, train, bias, variance } = result;
  const relative = ofKappa(degrees, regression, result);
  const inflated = relative && (2 * relative) / (1 - gamma);
  const m = (degree: Degree): number => (kappa === Infinity ? 1 : missed(degree, samples, kappa));
  const ofTeacher = (power: number): number =>
    sum(degrees, (degree) => (degree.errors?.alphaSquared ?? 0) * m(degree) ** power);
  // With a finite κ > 0, nothing is 0 but for want of a teacher, of noise or of a ridge.
  const floor = kappa > 0 && kappa < Infinity ? LEAST : 0;
  const ofBias = (inflated && inflated * bias) + (ofTeacher(2) && ofTeacher(2) / (1 - gamma)) + floor;
  const ofVariance = (inflated && inflated * variance) + (sigma > 0 ? floor : 0);
  // λ/κ is at most 1, and is 0 with no ridge unless the samples outnumber the features.
  const ridgeShare = kappa > 0 && kappa < Infinity ? lambda / kappa : 1;
  return {
    kappa: relative && relative * kappa,
    gamma: 2 * relative + floor,
    train: 2 * relative * train + ridgeShare * ofTeacher(1) + (lambda > 0 ? floor : 0),
    test: ofBias + ofVariance,
    bias: ofBias,
    variance: ofVariance,
  };
}

/** How far the test error of Theorem 1 can be off, given a bound on the error of each coefficient. */
export function widthOfTheorem(parameters: Parameters, errors: Phase): number {
  const { test } = theorem(parameters);
  const moves = (['mu', 'alpha', 'kernelTail', 'teacherTail'] as const).map((name) => {
    const moved = theorem({ ...parameters, [name]: Math.abs(parameters[name]) + errors[name] }).test;
    return moved === test ? 0 : Math.abs(moved - test);
  });
  return moves.reduce((total, move) => total + move, 0);
}

/** Nothing unless it could show in the digits that are printed. */
export function uncertaintyText({ test }: Errors, width: number): string | undefined {
  const cause = 'the coefficients are not known well enough';
  if (width === Infinity)
    return `${cause} to tell whether the test error is finite at the interpolation peak`;
  if (!(width > VISIBLE * test && width > 1e3 * LEAST)) return undefined;
  return `${cause} for every digit: the test error may be off by up to 1e${Math.ceil(Math.log10(width))}`;
}
