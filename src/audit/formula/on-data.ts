// A formula in the spectral theory's symbols, against the prediction or a simulation on a spectrum or the hypercube.

import { type Ball, balls, exactly, isBounded, magnitude } from '../../arithmetic/ball.js';
import { eachError } from '../../check/agreement/sample.js';
import type { Context } from '../../check/claim.js';
import { type DataProblem, ladderOf } from '../../check/data/claims.js';
import { extrapolated, inputsOf, type Ladder } from '../../check/data/limit.js';
import { combinePieces } from '../../check/formula/decide.js';
import { conditionsOnProblem } from '../../check/formula/declared.js';
import type { Piece } from '../../check/formula/read.js';
import { whereItApplies } from '../../check/kinds.js';
import { judge, type Measurement, unitOf } from '../../check/statistics.js';
import type { Outcome } from '../../check/verdict.js';
import { openData } from '../../data/open.js';
import type { Task } from '../../data/types.js';
import { NotApplicable, NotComputable } from '../../errors.js';
import { integer } from '../../expression/build.js';
import { ERROR_NAMES, type Errors } from '../../model/types.js';
import { accepts, type Comparison, mapSides } from '../../prover/statement.js';
import { predictFinite } from '../../theory/prediction.js';
import { requireLightTails } from './heavy-tails.js';
import { ON_THE_EDGE, OUTSIDE } from './instance.js';
import { mentions } from './read.js';
import { asCompared } from './simulated.js';
import { spectralValues } from './spectral-values.js';
import { ROUNDING } from './values.js';

/** The relative accuracy of the prediction. */
const ACCURACY = 1e-11;
/** Sides that are known no better than this decide nothing by being close. */
const BLUNT = 1e-5;
/** Small enough for the formula to be linear in the errors. */
const STEP = 1e-6;

type Sides = (errors: Errors, comparison?: Comparison) => [left: Ball, right: Ball];

/** Throws `NotApplicable` unless the piece's assumptions hold on the task. */
function sidesOn(piece: Piece, task: Task): Sides {
  const { vocabulary } = piece;
  const predicted = predictFinite(task);
  const values = spectralValues(vocabulary, openData(task), task.samples);
  const near = (value: number, share = ACCURACY): Ball => ({ mid: value, rad: share * value });
  const known = {
    ...{
      n: exactly(task.samples),
      lambda: near(task.lambda, Number.EPSILON),
      sigma: near(task.sigma, Number.EPSILON),
    },
    ...{ kappa: near(predicted.kappa), gamma: near(predicted.gamma) },
  };
  const claim = mapSides(piece.claim, (side) => vocabulary.resolve(side));
  const sides: Sides = (errors, { left, right } = claim) => {
    const valueOf = values({ ...known, ...eachError((name) => near(Math.max(0, errors[name]))) });
    const [first, second] = [left, right].map((side) => valueOf(side));
    if (isBounded(first) && isBounded(second)) return [first, second];
    throw new NotComputable('a side of the formula has no finite value on this data, or is too near a pole');
  };
  for (const condition of conditionsOnProblem(piece)) {
    const [left, right] = sides(predicted, condition);
    const sign = balls.sign(balls.subtract(left, right)) ?? (left.mid === right.mid ? 0 : undefined);
    if (sign === undefined) throw new NotComputable(ON_THE_EDGE);
    if (!accepts(condition, sign)) throw new NotApplicable(OUTSIDE);
  }
  return sides;
}

function byPrediction(piece: Piece, task: Task, tolerance = ROUNDING): Outcome {
  const [left, right] = sidesOn(piece, task)(predictFinite(task));
  const size = Math.max(Math.abs(left.mid), Math.abs(right.mid));
  const gap = balls.subtract(left, right);
  const side = Math.abs(gap.mid) <= gap.rad + tolerance * size ? 0 : gap.mid > 0 ? 1 : -1;
  if (side === 0 && magnitude(gap) > 0 && (!accepts(piece.claim, 0) || gap.rad > BLUNT * size)) {
    const reason = `the sides, ${left.mid} and ${right.mid}, are known only to ${gap.rad.toPrecision(1)}, and cannot be told apart`;
    return { status: 'inconclusive', cases: 1, reason };
  }
  if (accepts(piece.claim, side)) return { status: 'passed', cases: 1 };
  return {
    status: 'refuted',
    cases: 1,
    counterexample: { inputs: inputsOf(task), expected: left.mid, actual: right.mid },
  };
}

async function onLadder(
  piece: Piece,
  task: Task,
  ladder: Ladder,
  tolerance: number,
  context: Context,
): Promise<Outcome> {
  const sides = sidesOn(piece, task);
  // A formula with no value is found before any work is spent.
  const predicted = predictFinite(task);
  const [predictedLeft, predictedRight] = sides(predicted);
  const isSwapped = !mentions(
    { ...piece, assume: [], claim: { ...piece.claim, right: integer(0) } },
    ERROR_NAMES,
  );
  const measure = async (attempt: 0 | 1): Promise<Measurement> => {
    const sample = await context.once(`${ladder.length} ${attempt}`, () =>
      extrapolated(task, ladder, context, attempt),
    );
    requireLightTails(piece, { samples: task.samples, gamma: predicted.gamma }, sample);
    const means = eachError((name) => sample[name].mean);
    const [left, right] = sides(means);
    // Adding the moves holds whatever the correlation of the errors.
    const spread = (width: (one: Measurement) => number): number =>
      ERROR_NAMES.filter((name) => mentions(piece, [name])).reduce((sum, name) => {
        const moves = [1, -1].map((sign) =>
          sides({ ...means, [name]: means[name] + sign * width(sample[name]) }),
        );
        return sum + Math.max(...moves.map(([a, b]) => Math.abs(a.mid - left.mid - (b.mid - right.mid))));
      }, 0);
    const scale = spread((one) => STEP * one.scale) / STEP;
    return {
      ...sample.test,
      mean: (isSwapped ? right : left).mid,
      predicted: (isSwapped ? left : right).mid,
      stderr: spread(({ stderr }) => stderr),
      allowance: tolerance,
      slack: spread(({ slack = 0 }) => slack) + left.rad + right.rad,
      scale,
      unit: unitOf((isSwapped ? left : right).mid, predictedLeft.mid - predictedRight.mid, scale),
    };
  };
  return asCompared(await judge(measure, context.falseAlarm), piece, isSwapped);
}

/** A formula may be meant for the limit or for this very size, so it is refuted only if it misses both. */
async function bySimulation(
  piece: Piece,
  problem: DataProblem,
  tolerance = 0,
  context: Context,
): Promise<Outcome> {
  const { task } = problem;
  const inTheLimit = await onLadder(piece, task, ladderOf(problem, context.effort), tolerance, context);
  const noted = (outcome: Outcome, note: string): Outcome => ({
    ...outcome,
    notes: [...(outcome.notes ?? []), note],
  });
  if (inTheLimit.status !== 'refuted')
    return noted(inTheLimit, 'The simulation was extrapolated to the limit in which the prediction holds.');
  const here = await onLadder(piece, task, [{ task, step: 1 }], tolerance, context);
  if (here.status === 'refuted')
    return noted(inTheLimit, 'It misses the simulation both in the limit and at this very size.');
  return noted(
    here,
    `It fails in the limit of large problems, so it was judged at n = ${task.samples} itself.`,
  );
}

export function onData(
  pieces: readonly Piece[],
  problem: DataProblem,
  isSimulated: boolean,
  tolerance: number | undefined,
  context: Context,
): Promise<Outcome> {
  const falseAlarm = context.falseAlarm / pieces.length;
  return combinePieces(pieces, (piece) =>
    whereItApplies(() =>
      isSimulated && mentions({ ...piece, assume: [] }, ERROR_NAMES)
        ? bySimulation(piece, problem, tolerance, { ...context, falseAlarm })
        : byPrediction(piece, problem.task, tolerance),
    ),
  );
}
