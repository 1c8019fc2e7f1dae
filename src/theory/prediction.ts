// The finite-d prediction for a model. The degrees kept are doubled until those lumped together no longer matter, and
// the best ridge is found by golden-section search.

import { openData } from '../data/open.js';
import type { Data, Source, Task } from '../data/types.js';
import { NotComputable } from '../errors.js';
import { attempt } from '../model/assumptions.js';
import { ERROR_NAMES } from '../model/types.js';
import { type Degree, finite, type Finite } from './finite.js';
import { heldOut } from './held-out.js';
import { uncertaintyText, type Widths, widthsOf } from './uncertainty.js';

const ORDERS = [8, 16, 32, 64, 128, 256, 512, 1000, 2000];
const TOLERANCE = 1e-12;
/** At the last order, a result that still moves by more than this is refused, and by less gets a warning. */
const WORST_CHANGE = 0.01;

export interface Prediction extends Finite {
  /** Set when the bound on the dropped degrees was not met, or the coefficients' errors show. */
  readonly warning?: string;
  /** How far those errors can move each number. */
  readonly widths?: Widths;
}

/** Degrees up to `order` as they are, then all the others, which on the sphere are lumped into one. */
export const degreesOf = (task: Task, order: number): Degree[] =>
  openData(task).eigenspaces(task.samples, order);

/** Each lumped degree has nη_k/κ ≤ `learned`. To first order that bounds what lumping changes. */
function isSettled(
  { nextMultiplicity }: Data,
  samples: number,
  degrees: readonly Degree[],
  { kappa, gamma, bias }: Finite,
): boolean {
  const lumped = degrees[degrees.length - 1];
  if (!nextMultiplicity || lumped.mu === 0) return true;
  const learned = (samples * lumped.mu) / (nextMultiplicity(degrees.length - 2) * kappa);
  const movesGamma = (learned * lumped.mu) / kappa > TOLERANCE * Math.min(gamma, 1 - gamma);
  return !movesGamma && 2 * learned * lumped.alphaSquared <= TOLERANCE * bias * (1 - gamma);
}

/** Eigenvalues that underflow count as 0, which changes nothing until the effective ridge comes down to them. */
function withoutUnderflow({ underflows }: Data, { samples }: Task, result: Finite): Finite {
  if (result.kappa > 1e-280 * samples || !underflows?.()) return result;
  throw new NotComputable(
    `at n = ${samples} the fit depends on eigenvalues under 1e-300, which is the limit: use fewer samples or a ridge`,
  );
}

/** With no ridge to hide them, eigenvalues that are lost in rounding decide the fit. */
function withWidths(degrees: readonly Degree[], problem: Task, result: Finite): Prediction {
  const widths = widthsOf(degrees, problem, result);
  if (!(widths.kappa <= WORST_CHANGE * result.kappa))
    throw new NotComputable(
      `at n = ${problem.samples} the fit depends on eigenvalues that are lost in rounding: use fewer samples or a larger ridge`,
    );
  return { ...result, widths, warning: uncertaintyText(result, widths.test) };
}

/** The finite-d prediction for a model, with as many degrees as its accuracy needs. */
export function predictFinite(problem: Task): Prediction {
  const data = openData(problem);
  const { samples } = problem;
  if (data.rows) {
    const { kappa, gamma, train, test, warning } = heldOut(data.eigenspaces(samples, 0), problem);
    return { kappa, gamma, train, test, bias: test, variance: 0, warning };
  }
  const results: Finite[] = [];
  for (const order of ORDERS) {
    const degrees = data.eigenspaces(samples, order);
    results.unshift(finite(degrees, problem));
    if (isSettled(data, samples, degrees, results[0]))
      return withWidths(degrees, problem, withoutUnderflow(data, problem, results[0]));
  }
  const last = withWidths(data.eigenspaces(samples, ORDERS[ORDERS.length - 1]), problem, results[0]);
  const before = results[1];
  const change = Math.max(...ERROR_NAMES.map((name) => Math.abs(before[name] / last[name] - 1) || 0));
  const cause = `at d = ${data.dim} and n = ${samples}, degrees above ${ORDERS.at(-1)} still matter`;
  if (change > WORST_CHANGE)
    throw new NotComputable(`${cause}, and that is the limit: use fewer samples or a larger ridge`);
  const warning = `${cause}: the prediction moved by ${change.toExponential(0)} (relative) on doubling the degrees kept`;
  return change > 1e-9 ? { ...last, warning: last.warning ?? warning } : last;
}

const GOLDEN = (Math.sqrt(5) - 1) / 2;

/** The λ with the least predicted test error. The error may have several valleys, so a grid picks one first. */
export function bestFiniteLambda(problem: Source & Pick<Task, 'sigma' | 'samples'>): number {
  const size = openData(problem).trace();
  const errorAt = (lambda: number): number => predictFinite({ ...problem, lambda }).test;
  const least = (lambdas: readonly number[]): number =>
    lambdas
      .map((lambda) => [lambda, errorAt(lambda)])
      .reduce((best, next) => (next[1] < best[1] ? next : best))[0];
  const centre = least(Array.from({ length: 57 }, (_, step) => size * 2 ** (step - 32)));
  let low = centre / 2;
  let high = centre * 2;
  while (high - low > 1e-7 * high) {
    const left = high - GOLDEN * (high - low);
    const right = low + GOLDEN * (high - low);
    if (errorAt(left) < errorAt(right)) high = right;
    else low = left;
  }
  const ridgeless = attempt(() => errorAt(0)) === undefined ? [] : [0];
  return least([...ridgeless, Infinity, (low + high) / 2]);
}
