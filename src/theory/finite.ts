// The finite-d prediction of Bordelon, Canatar and Pehlevan (2020, 2021): an approximation, not a theorem of the paper.

import type { Eigenspace } from '../data/types.js';
import type { Errors } from '../model/types.js';
import { inflate } from './asymptotic.js';

export type Degree = Eigenspace;

export interface Regression {
  readonly lambda: number;
  readonly sigma: number;
  readonly samples: number;
}

export interface Finite extends Errors {
  readonly kappa: number;
  readonly gamma: number;
}

const sum = (degrees: readonly Degree[], term: (degree: Degree) => number): number =>
  degrees.reduce((total, degree) => total + term(degree), 0);

/** nη_k */
const strength = ({ mu, multiplicity }: Degree, samples: number): number => (samples * mu) / multiplicity;

/** m_k, the share of degree k that is not learned. */
export const missed = (degree: Degree, samples: number, kappa: number): number =>
  strength(degree, samples) === 0 ? 1 : kappa / (strength(degree, samples) + kappa);

/** N_k(1 − m_k)/n, the share of the samples that degree k uses up. */
export const used = (degree: Degree, samples: number, kappa: number): number =>
  degree.mu === 0 ? 0 : degree.mu / (strength(degree, samples) + kappa);

/** With no ridge and p features, this is about |n − p|. A ridge makes it larger. */
export const samplesFromThePeak = (samples: number, gamma: number): number => (samples * (1 - gamma)) / gamma;

/** n(λ/κ + Σ N_k(1 − m_k)/n − 1). Whole multiplicities are subtracted from n first, so that n = ΣN_k keeps its digits. */
function excess(degrees: readonly Degree[], { lambda, samples }: Regression, kappa: number): number {
  let whole = -samples;
  let fraction = (samples * lambda) / kappa;
  for (const degree of degrees) {
    if (strength(degree, samples) > kappa) {
      whole += degree.multiplicity;
      fraction -= degree.multiplicity * missed(degree, samples, kappa);
    } else fraction += samples * used(degree, samples, kappa);
  }
  return whole + fraction;
}

function solveKappa(degrees: readonly Degree[], regression: Regression): number {
  let low = Math.max(regression.lambda, Number.MIN_VALUE);
  let high = regression.lambda + sum(degrees, ({ mu }) => mu);
  for (;;) {
    const middle = high > 2 * low ? Math.sqrt(low) * Math.sqrt(high) : (low + high) / 2;
    if (!(middle > low && middle < high)) return high;
    if (excess(degrees, regression, middle) > 0) low = middle;
    else high = middle;
  }
}

export function finite(degrees: readonly Degree[], regression: Regression): Finite {
  const { lambda, sigma, samples } = regression;
  if (lambda === Infinity) {
    const bias = sum(degrees, ({ alphaSquared }) => alphaSquared);
    return { kappa: Infinity, gamma: 0, train: bias + sigma ** 2, test: bias, bias, variance: 0 };
  }
  const rank = sum(degrees, ({ mu, multiplicity }) => (mu > 0 ? multiplicity : 0));
  const isSaturated = lambda === 0 && samples >= rank;
  const kappa = isSaturated ? 0 : solveKappa(degrees, regression);
  const ridgeShare = isSaturated ? (samples - rank) / samples : lambda / kappa;
  const m = (degree: Degree): number => missed(degree, samples, kappa);
  const gamma = sum(degrees, (degree) => {
    const share = used(degree, samples, kappa);
    return share === 0 ? 0 : (share * strength(degree, samples)) / (strength(degree, samples) + kappa);
  });
  // 1 − γ, rewritten with κ's equation as a sum of positive terms.
  const gap = ridgeShare + sum(degrees, (degree) => used(degree, samples, kappa) * m(degree));
  const bias = inflate(
    sum(degrees, (degree) => degree.alphaSquared * m(degree) ** 2),
    gap,
  );
  const variance = inflate(sigma ** 2 * gamma, gap);
  const train = ridgeShare * (sum(degrees, (degree) => degree.alphaSquared * m(degree)) + sigma ** 2);
  return { kappa, gamma, train, test: bias + variance, bias, variance };
}

/** The training error without its penalty, from λ/κ. With no ridge there is no penalty. */
export const unpenalised = ({ train, test }: Errors, ridgeShare: number, sigma: number): number =>
  ridgeShare > 0 ? ridgeShare ** 2 * (test + sigma ** 2) : train;

/** The part of the test error that lies in one eigenspace: what is not learned of it, and its share of the overfitting. */
export function errorWithin(degree: Degree, { sigma, samples }: Regression, { kappa, test }: Finite): number {
  if (kappa === Infinity) return degree.alphaSquared;
  const gamma =
    (used(degree, samples, kappa) * strength(degree, samples)) / (strength(degree, samples) + kappa) || 0;
  return (
    degree.alphaSquared * missed(degree, samples, kappa) ** 2 + (gamma > 0 ? gamma * (test + sigma ** 2) : 0)
  );
}
