// A formula against a prediction for one finite problem.

import type { Piece } from '../../check/formula/read.js';
import { WORST_RESOLUTION } from '../../check/statistics.js';
import type { Outcome } from '../../check/verdict.js';
import { LIMITS } from '../../errors.js';
import type { Model } from '../../model/types.js';
import { accepts } from '../../prover/statement.js';
import { oppositeSlackOf, shiftsOf } from './finite-size.js';
import { sidesOf } from './sides.js';
import { ROUNDING } from './values.js';

/** Theorem 1 itself differs from the prediction by the whole effect of finite size, and must not lie on the edge. */
const MARGIN = 1.1;
/** Keeps n = δ·d^K/K! well within a double. */
const MOST_SAMPLES = 1e60;

function causeOf(finiteSize: number, rounding: number, band: number): string {
  if (finiteSize > 0) return 'at this size';
  return rounding > band / 2 ? 'within the error bounds of their symbols' : 'within the tolerance';
}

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
  const shifts = shiftsOf(piece, sides);
  const finiteSize = sides.spread(errors, shifts);
  const band = tolerance * size + rounding + MARGIN * finiteSize;
  const oppositeSlack = oppositeSlackOf(sides, errors, shifts);
  const side = Math.abs(left - right) <= band - oppositeSlack ? 0 : left > right ? 1 : -1;
  const resolution = size > rounding ? band / size : undefined;
  const common = { cases: 1, resolution };
  const open = (reason: string): Outcome => ({ ...common, status: 'inconclusive', reason });
  const tooClose = `the sides, ${left} and ${right}, are too close to tell apart ${causeOf(finiteSize, rounding, band)}`;
  if (side === 0 && accepts(piece.claim, 0)) {
    if (size === 0 && sides.holds(errors) === false)
      return open('the sides differ, but are too small for a double');
    // Sides that are both lost in their error bounds have no size to measure those against.
    const isBlurred =
      resolution === undefined ? rounding > ROUNDING : left !== right && resolution > WORST_RESOLUTION;
    if (isBlurred) return open(tooClose);
  } else if (side === 0) {
    // The sides may differ by less than a double shows, as 1 and 1 - exp(-d) do.
    const exact = finiteSize === 0 ? sides.holds(errors) : undefined;
    if (exact) return { status: 'passed', cases: 1 };
    if (exact === undefined || left !== right) return open(tooClose);
  }
  if (accepts(piece.claim, side)) return { ...common, status: 'passed' };
  return {
    ...common,
    status: 'refuted',
    counterexample: { inputs: { ...sides.problem }, expected: left, actual: right },
    meanings: sides.meanings(errors),
  };
}
