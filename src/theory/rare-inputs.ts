// Random test points find the error of a fit only if it is spread over many inputs. That is measured by the kurtosis of
// what the finite-d prediction leaves of the teacher, by the midpoint rule on the sphere.

import { sphereLaw } from '../analysis/laws.js';
import { readTeacher } from '../model/teacher.js';
import type { Problem } from '../model/types.js';
import { missed } from './finite.js';
import { degreesOf } from './prediction.js';

/** Higher degrees are taken to be unlearned. */
const ORDER = 16;
const POINTS = 4000;
/** No input lies further out than this, in standard deviations. */
const REACH = 30;
/** It is 93 for the third Hermite polynomial, and 639 for the fourth. */
const MOST_KURTOSIS = 1000;
/** A residual under this share of the teacher's energy is rounding. */
const NEGLIGIBLE = 1e-20;

export const ON_RARE_INPUTS = "too much of the fit's error lies on rare inputs";

const total = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0);

/** `kappa` is the problem's effective ridge. */
export function liesOnRareInputs(problem: Problem, kappa: number): boolean {
  const { dim, samples } = problem;
  const teacher = readTeacher(problem.teacher);
  const degrees = degreesOf(problem, ORDER);
  const shares = degrees.map((degree, k) =>
    k <= ORDER && degree.multiplicity < Infinity ? missed(degree, samples, kappa) : 1,
  );
  const energy = total(degrees.map(({ alphaSquared }, k) => shares[k] ** 2 * alphaSquared));
  if (!(energy > NEGLIGIBLE * teacher.tail(-1, dim).value)) return false;

  const learned = teacher.coefficients(ORDER, dim).map(({ value }, k) => (1 - (shares[k] ?? 1)) * value);
  const radius = Math.sqrt(dim);
  const law = sphereLaw(dim, radius);
  const steps = Array.from({ length: ORDER + 2 }, (_, k) => law.step(k));
  const residualAt = (x: number): number => {
    let before = 0;
    let basis = 1;
    let residual = teacher.evaluate(x);
    learned.forEach((coefficient, k) => {
      residual -= coefficient * basis;
      [before, basis] = [basis, (x * basis - steps[k] * before) / steps[k + 1]];
    });
    return residual;
  };
  const step = (2 * law.parameter(REACH)) / POINTS;
  const grid = Array.from({ length: POINTS }, (_, index) => (index + 0.5 - POINTS / 2) * step);
  const squares = grid.map((s) => residualAt(radius * Math.sin(s)) ** 2 / energy);
  const [second, fourth] = [1, 2].map((power) =>
    total(grid.map((s, index) => squares[index] ** power * law.density(s) * step || 0)),
  );
  // Energy that falls between the points of the grid is rarer still.
  return second < 0.5 || fourth > MOST_KURTOSIS * second ** 2;
}
