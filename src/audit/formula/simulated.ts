// A formula against a simulation. Each of the four errors in it stands for its simulated mean.

import { allowancesOf, largest, MOST_ALLOWANCE } from '../../check/agreement/allowance.js';
import { dimFor, outsideRegion } from '../../check/agreement/region.js';
import { eachError, type Sample, sampleUntil, scalesOf, SIZES, WORK } from '../../check/agreement/sample.js';
import type { Context, Effort } from '../../check/claim.js';
import type { Piece } from '../../check/formula/read.js';
import { judge, type Measurement, referenceSize, unitOf } from '../../check/statistics.js';
import type { Outcome } from '../../check/verdict.js';
import { NotComputable } from '../../errors.js';
import { integer } from '../../expression/build.js';
import { ERROR_NAMES, type Errors, type Model } from '../../model/types.js';
import { accepts } from '../../prover/statement.js';
import { AS_FINITE, oppositeSlackOf, shiftsOf } from './finite-size.js';
import { requireLightTails } from './heavy-tails.js';
import { mentions } from './read.js';
import { type Sides, sidesOf } from './sides.js';

/** The share of each error that sampling noise is brought down to, if the work allows. */
const AIM: Readonly<Record<Effort, number>> = { quick: 0.02, standard: 0.01, thorough: 0.003 };
/** Small enough for the formula to be linear in the errors. */
const STEP = 1e-6;
const MOST_SAMPLES = 10_000;

/** How far each simulated error may be from an asymptotic formula. One for a finite problem is allowed nothing. */
function slackOf(piece: Piece, sides: Sides): { slack: Errors; shifts: Errors } {
  const { problem, finite, isAsymptotic } = sides;
  const allowances = isAsymptotic ? allowancesOf(problem) : eachError(() => 0);
  if (!(largest(allowances) <= MOST_ALLOWANCE)) {
    throw outsideRegion(
      `d = ${problem.dim} and n = ${problem.samples} are too small to judge an asymptotic formula. ${AS_FINITE}`,
    );
  }
  const shifts = shiftsOf(piece, sides);
  return { slack: eachError((name) => Math.abs(shifts[name]) + allowances[name] * finite[name]), shifts };
}

/** `judge` takes every claim for an equation. A miss on the side that an inequality asks for upholds it. */
export function asCompared(outcome: Outcome, piece: Piece, isSwapped: boolean): Outcome {
  const { counterexample, ...rest } = outcome;
  if (!counterexample) {
    const isTie = outcome.status === 'passed' && !accepts(piece.claim, 0);
    return isTie
      ? {
          ...outcome,
          status: 'inconclusive',
          reason: 'the sides are within the band of each other, and the comparison is strict',
        }
      : outcome;
  }
  const { inputs, expected, actual } = counterexample;
  const [left, right] = isSwapped ? [actual, expected] : [expected, actual];
  if (accepts(piece.claim, left > right ? 1 : -1)) return { status: 'passed', cases: 1 };
  return { ...rest, counterexample: { inputs, expected: left, actual: right } };
}

export async function bySimulation(
  piece: Piece,
  model: Model,
  tolerance = 0,
  context: Context,
): Promise<Outcome> {
  const { effort, falseAlarm } = context;
  const sides = sidesOf(piece, model, dimFor(model, SIZES[effort][0]));
  const { problem, finite } = sides;
  if (problem.samples > (model.dim === undefined ? SIZES[effort][1] : MOST_SAMPLES)) {
    throw new NotComputable(`too large to simulate: n = ${problem.samples}`);
  }
  // A formula with no value is found before any work is spent.
  const [predictedLeft, predictedRight] = sides.at(
    eachError((name) => (Number.isFinite(finite[name]) ? finite[name] : 1)),
  );
  const { slack, shifts } = slackOf(piece, sides);
  const scales = scalesOf(problem, finite);
  const used = ERROR_NAMES.filter((name) => mentions(piece, [name]));
  const aim = (name: keyof Errors): number => AIM[effort] * referenceSize(finite[name], scales[name]);
  const bands = Object.fromEntries(used.map((name) => [name, Math.max(aim(name), slack[name] / 2)]));
  const isSwapped = !mentions(
    { ...piece, assume: [], claim: { ...piece.claim, right: integer(0) } },
    ERROR_NAMES,
  );

  let latest: Errors = finite;
  const measure = async (attempt: 0 | 1): Promise<Measurement> => {
    const sample: Sample = await context.once(`${JSON.stringify([problem, bands])} ${attempt}`, () =>
      sampleUntil(problem, { bands, falseAlarm, work: WORK[effort] }, context, attempt),
    );
    requireLightTails(piece, { samples: problem.samples, gamma: finite.gamma }, sample);
    const means = eachError((name) => sample[name].mean);
    latest = means;
    const [left, right] = sides.at(means);
    const scale =
      sides.spread(
        means,
        eachError((name) => STEP * scales[name]),
      ) / STEP;
    const oppositeSlack = oppositeSlackOf(sides, means, shifts);
    return {
      inputs: { ...problem },
      trials: sample.trials,
      mean: isSwapped ? right : left,
      predicted: isSwapped ? left : right,
      // Adding the standard errors holds whatever their correlation.
      stderr: sides.spread(
        means,
        eachError((name) => sample[name].stderr),
      ),
      allowance: tolerance,
      slack: sides.spread(means, slack) - oppositeSlack + sides.rounding(means),
      oppositeSlack,
      scale,
      unit: unitOf(isSwapped ? left : right, predictedLeft - predictedRight, scale),
    };
  };
  const compared = asCompared(await judge(measure, falseAlarm), piece, isSwapped);
  const outcome =
    compared.status === 'refuted' ? { ...compared, meanings: sides.meanings(latest) } : compared;
  if (!sides.isAsymptotic) return outcome;
  const note = `The formula is asymptotic, so the band allows for the finite size: d = ${problem.dim}, n = ${problem.samples}.`;
  return { ...outcome, notes: [...(outcome.notes ?? []), note] };
}
