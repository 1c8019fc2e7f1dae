// A formula against a prediction for one finite problem.

import type { Piece } from '../../check/formula/read.js';
import { WORST_RESOLUTION } from '../../check/statistics.js';
import type { Outcome } from '../../check/verdict.js';
import { LIMITS } from '../../errors.js';
import type { Model } from '../../model/types.js';
import { accepts } from '../../prover/statement.js';
import { finiteSizeOf, sidesOf } from './sides.js';
import { ROUNDING } from './values.js';

/** Theorem 1 itself differs from the prediction by the whole effect of finite size, and must not lie on the edge. */
const MARGIN = 1.1;
/** Keeps n = δ·d^K/K! well within a double. */
const MOST_SAMPLES = 1e60;

export function byPrediction(
  piece: Piece,
  model: Model,
  tolerance = ROUNDING,
  judge: 'theorem' | 'finite',
): Outcome {
  const sides = sidesOf(piece, model, Math.min(LIMITS.dim, Math.round(MOST_SAMPLES ** (1 / model.phase))));
  const errors = judge === 'theorem' ? sides.limits() : sides.finite;
  const [left, right] = sides.at(errors);
  const rounding = sides.rounding(errors);
  const size = Math.max(Math.abs(left), Math.abs(right));
  const finiteSize = sides.spread(errors, finiteSizeOf(piece, sides));
  const band = tolerance * size + rounding + MARGIN * finiteSize;
  const side = Math.abs(left - right) <= band ? 0 : left > right ? 1 : -1;
  const resolution = size > rounding ? band / size : undefined;
  const common = { cases: 1, resolution };
  const cause = rounding > band / 2 ? ', for all that is known of the coefficients' : ' at this size';
  // The sides may differ by less than a double shows, as 1 and 1 - exp(-d) do.
  const isTie = side === 0 && !accepts(piece.claim, 0) && finiteSize === 0;
  const exact = isTie ? sides.holds(errors) : undefined;
  if (exact) return { status: 'passed', cases: 1 };
  const isExactTie = left === right && (isTie ? exact === false : rounding === 0 && accepts(piece.claim, 0));
  // Sides that are both lost in their error bounds have no size to measure those against.
  const isBlurred =
    resolution === undefined ? rounding > ROUNDING : left !== right && resolution > WORST_RESOLUTION;
  if (side === 0 && !isExactTie && (!accepts(piece.claim, 0) || isBlurred)) {
    return {
      ...common,
      status: 'inconclusive',
      reason: `the sides, ${left} and ${right}, are too close to tell apart${cause}`,
    };
  }
  if (accepts(piece.claim, side)) return { ...common, status: 'passed' };
  return {
    ...common,
    status: 'refuted',
    counterexample: { inputs: { ...sides.problem }, expected: left, actual: right },
    meanings: sides.meanings(errors),
  };
}
