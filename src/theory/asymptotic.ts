// Theorem 1 in floating point, by the branch of the quadratic formula in which nothing cancels.

import type { Errors, Kernel, Teacher } from '../model/types.js';

/** All that Theorem 1 takes from a model in phase K. */
export interface Phase {
  /** μ_K */
  readonly mu: number;
  /** α_K */
  readonly alpha: number;
  /** Σ μ_k over k > K */
  readonly kernelTail: number;
  /** Σ α_k² over k > K */
  readonly teacherTail: number;
}

export interface Parameters extends Phase {
  readonly lambda: number;
  readonly delta: number;
  readonly sigma: number;
}

export interface Asymptotic extends Errors {
  readonly rStar: number;
  readonly theta: number;
}

export function phaseOf(kernel: Kernel, teacher: Teacher, phase: number): Phase {
  return {
    mu: kernel.coefficients(phase)[phase].value,
    alpha: teacher.coefficients(phase)[phase].value,
    kernelTail: Math.max(0, kernel.tail(phase).value),
    teacherTail: Math.max(0, teacher.tail(phase).value),
  };
}

/** Bounds on the errors of `phaseOf`. */
export function errorsOfPhase(kernel: Kernel, teacher: Teacher, phase: number): Phase {
  return {
    mu: kernel.coefficients(phase)[phase].error,
    alpha: teacher.coefficients(phase)[phase].error,
    kernelTail: kernel.tail(phase).error,
    teacherTail: teacher.tail(phase).error,
  };
}

/** x/(1 + x) and 1/(1 + x). Each is computed by itself, since one minus the other would lose its digits. */
interface Split {
  readonly part: number;
  readonly rest: number;
}

/** Splits the positive root of λ̃x² + (λ̃ + shift)x − size, by the branch of the formula that only adds. */
function splitRoot(lambdaTilde: number, shift: number, size: number): Split {
  const linear = lambdaTilde + shift;
  const root = Math.hypot(linear, 2 * Math.sqrt(size) * Math.sqrt(lambdaTilde));
  // Ridgeless at δ = 1, where x is infinite.
  if (root === 0) return { part: 1, rest: 0 };
  const [above, below] = linear > 0 ? [2 * size, linear + root] : [root - linear, 2 * lambdaTilde];
  return { part: above / (above + below), rest: below / (above + below) };
}

/** At the interpolation peak an error is infinite only if there is something to inflate. */
export const inflate = (error: number, gap: number): number => (error === 0 ? 0 : error / gap);

/**
 * Equations (6) to (11), in the coordinates b = δμR⋆ and a = μ/(λ̃(1 + b)), where nothing cancels:
 * (8) as printed gives 0 for a tiny ridge. λ̃ = 0 is the ridgeless limit, taken with λ = λ̃.
 */
export function theorem(parameters: Parameters): Asymptotic {
  const { lambda, kernelTail, mu, delta, alpha, teacherTail, sigma } = parameters;
  if (lambda === Infinity) {
    const bias = alpha ** 2 + teacherTail;
    return { rStar: 0, theta: Infinity, train: bias + sigma ** 2, test: bias, bias, variance: 0 };
  }
  const lambdaTilde = lambda + kernelTail;
  const a = splitRoot(lambdaTilde, mu * (delta - 1), mu);
  const b = splitRoot(lambdaTilde, mu * (1 - delta), mu * delta);
  const gap = a.rest + a.part * b.rest; // 1 − 1/θ
  const missed = alpha * b.rest;
  // At the peak its square may underflow, though the bias does not.
  const bias =
    Math.abs(missed) < 1e-150
      ? missed * inflate(missed, gap) + inflate(teacherTail, gap)
      : inflate(missed ** 2 + teacherTail, gap);
  const variance = inflate(sigma ** 2 * a.part * b.part, gap);
  const ridgeShare = lambdaTilde === 0 ? 1 : lambda / lambdaTilde;
  return {
    rStar: 1 / (lambdaTilde + mu * b.rest),
    theta: 1 / (a.part * b.part),
    train: ridgeShare * a.rest * (alpha ** 2 * b.rest + teacherTail + sigma ** 2),
    test: bias + variance,
    bias,
    variance,
  };
}

/** The λ ≥ 0 with the least test error, which is the same for every δ. Infinite when there is only noise to fit. */
export function bestLambda({ mu, alpha, kernelTail, teacherTail }: Phase, sigma: number): number {
  return Math.max(0, inflate(mu * (sigma ** 2 + teacherTail), alpha ** 2) - kernelTail);
}

/** d^K/K!, the number of samples at δ = 1. */
export function samplesPerDelta(phase: number, dim: number): number {
  let samples = 1;
  for (let k = 1; k <= phase; k++) samples = (samples * dim) / k;
  return samples;
}

export const samplesAt = (delta: number, phase: number, dim: number): number =>
  Math.max(1, Math.round(delta * samplesPerDelta(phase, dim)));
