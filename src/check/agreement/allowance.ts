// How far finite size may put a simulation from the finite-d prediction. It is fixed before sampling.

import type { Errors, Problem } from '../../model/types.js';
import { type Degree, missed, used } from '../../theory/finite.js';
import { degreesOf, predictFinite } from '../../theory/prediction.js';

/** Degrees above this hold none of γ at any size that can be simulated, unless d is too small to pass anyway. */
const ORDER = 16;

/** Past this the formula is not calibrated, and nothing is compared. */
export const MOST_ALLOWANCE = 0.12;

/**
 * The prediction treats the harmonics as independent Gaussians. That leaves out the granularity of n, the kurtosis of
 * high degrees, and the coupling of each degree to the next, which tells most on an error made of degrees that are
 * nearly learned. The constants are about 1.5 times the least that covered 730 random problems, and
 * `npm run calibrate` tests them on others.
 */
export function allowancesOf(problem: Problem): Errors {
  const { samples, dim, sigma } = problem;
  const { kappa, gamma, test, bias } = predictFinite(problem);
  const degrees = degreesOf(problem, ORDER);
  const m = (degree: Degree): number => missed(degree, samples, kappa);
  const sum = (term: (degree: Degree, k: number) => number): number =>
    degrees.reduce((total, degree, k) => total + term(degree, k), 0);

  const gammas = degrees.map((degree) => used(degree, samples, kappa) * (1 - m(degree)) || 0);
  const kurtosis = sum((_, k) => k * (k - 1) * gammas[k]) / dim ** 2;
  const coupling = sum((_, k) => (k < 2 ? 0 : Math.sqrt((k * gammas[k - 1] * gammas[k]) / dim)));
  const allowance = (learned: number): number =>
    ((1.5 + 2 * learned) / samples + 1.3 * kurtosis + 0.15 * coupling + 7 * learned * coupling ** 2) /
    (1 - gamma);

  /** The mean of 1 − m_k over the terms of Σ α²·m^power + rest. */
  const learnedShare = (power: number, rest: number): number =>
    sum((degree) => degree.alphaSquared * m(degree) ** power * (1 - m(degree))) /
      (sum((degree) => degree.alphaSquared * m(degree) ** power) + rest) || 0;
  return {
    train: allowance(learnedShare(1, sigma ** 2)),
    test: allowance((learnedShare(2, 0) * bias) / test || 0),
    bias: allowance(learnedShare(2, 0)),
    variance: allowance(0),
  };
}

export const largest = (allowances: Errors): number => Math.max(...Object.values(allowances));

/** The resolution that a link aims at is that of these two. */
export const onBothErrors = ({ train, test }: Errors): number => Math.max(train, test);
