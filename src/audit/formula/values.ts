// What a formula's symbols stand for on one model.

import { Fraction } from 'fraction.js';
import { decimal } from '../../check/formula/points.js';
import { rational } from '../../expression/build.js';
import { toDouble } from '../../expression/evaluate.js';
import type { Expr } from '../../expression/tree.js';
import { readKernel } from '../../model/kernel.js';
import { readTeacher } from '../../model/teacher.js';
import type { Model } from '../../model/types.js';
import { type Parameters, phaseOf, samplesPerDelta } from '../../theory/asymptotic.js';

/** The relative error allowed by default, where a model's numbers are known only as doubles. */
export const ROUNDING = 1e-9;

const MOST_DENOMINATOR = 1_000_000n;

/** A double as the number that was meant: 1/3 for 0.3333333333333333, so that `delta = 1/3` can be assumed. */
export function numberOf(value: number): Expr {
  const written = decimal(value.toExponential());
  let [before, last] = [
    [0n, 1n],
    [1n, 0n],
  ];
  for (const term of written.abs().toContinued()) {
    [before, last] = [last, last.map((part, index) => term * part + before[index])];
    if (last[1] > MOST_DENOMINATOR) break;
    const convergent = new Fraction(written.s * last[0], last[1]);
    if (toDouble(convergent) === value) return rational(convergent);
  }
  return rational(written);
}

/** Those of Theorem 1, which are the limits as d grows. A given n decides δ. */
export function parametersOf({
  kernel,
  teacher,
  lambda,
  sigma,
  phase,
  delta,
  dim,
  samples,
}: Model): Parameters {
  return {
    ...phaseOf(readKernel(kernel), readTeacher(teacher), phase),
    lambda,
    sigma,
    delta: dim && samples ? samples / samplesPerDelta(phase, dim) : delta,
  };
}

/** Under the names that formulas use. */
export function named({ kernelTail, teacherTail, ...rest }: Parameters): Record<string, number> {
  return {
    ...rest,
    kernel_tail: kernelTail,
    lambda_tilde: rest.lambda + kernelTail,
    teacher_tail: teacherTail,
  };
}
