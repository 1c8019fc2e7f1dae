// Link 1: simulation against the finite-d prediction.

import type { Errors, Model, Problem } from '../../model/types.js';
import { predictFinite } from '../../theory/prediction.js';
import type { Context } from '../claim.js';
import { type Measurement, yardstick } from '../statistics.js';
import type { Link } from './family.js';
import {
  allowanceOf,
  MOST_ALLOWANCE,
  outsideRegion,
  problemAt,
  problemNear,
  requirePhase,
} from './region.js';
import { bandsFor, eachError, sampleUntil, scalesOf, SIZES, WORK } from './sample.js';

interface Plan {
  /** The second is for the retest, at a larger d unless the user fixed d. */
  readonly problems: readonly [Problem, Problem];
}

/** A user's own n may be larger than any that is chosen for them. */
const MOST_SAMPLES = 10_000;

const allowanceFor = (problem: Problem): number => allowanceOf(problem, predictFinite(problem));

function chooseProblem(model: Model, resolution: number, { effort, model: given }: Context): Problem {
  const [usual, largest] = SIZES[effort];
  const fits = (problem: Problem): boolean => problem.samples <= 1.5 * largest;
  const candidates = [usual, Math.sqrt(usual * largest), largest]
    .map((samples) => problemNear(model, samples))
    .filter(fits);
  const sharp = candidates.find((problem) => allowanceFor(problem) <= 0.6 * resolution);
  // A random model can be passed over for a sharper one, but a user's is judged as well as it can be.
  const chosen = sharp ?? (given ? candidates.at(-1) : undefined);
  if (!chosen)
    throw outsideRegion(`no problem of up to ${largest} samples is large enough for this δ and ridge`);
  return chosen;
}

/** `resolution` is the aim for the training and test errors. */
export function againstPrediction(
  resolution: number,
  predict: (problem: Problem) => Errors = predictFinite,
): Link<Plan> {
  return {
    plan(model, context) {
      const { dim, samples } = model;
      const isFixed = dim !== undefined && samples !== undefined;
      if (!isFixed) requirePhase(model);
      const problem = isFixed ? problemAt(model, dim, samples) : chooseProblem(model, resolution, context);
      if (problem.samples > MOST_SAMPLES) throw outsideRegion(`more than ${MOST_SAMPLES} samples`);
      if (!(allowanceFor(problem) <= MOST_ALLOWANCE)) {
        throw outsideRegion(
          `d = ${problem.dim} and n = ${problem.samples} are too small for this δ and ridge`,
        );
      }
      const larger = isFixed ? problem : problemNear(model, 1.6 * problem.samples);
      return { problems: [problem, allowanceFor(larger) <= allowanceFor(problem) ? larger : problem] };
    },

    async measure({ problems }, context, attempt) {
      const problem = problems[attempt];
      const [finite, predicted] = [predictFinite(problem), predict(problem)];
      const [allowance, scales] = [allowanceOf(problem, finite), scalesOf(problem, finite)];
      const bands = bandsFor(
        resolution,
        allowance,
        eachError((name) => yardstick(finite[name], scales[name])),
      );
      const goal = { bands, falseAlarm: context.falseAlarm, work: WORK[context.effort] };
      const { trials, ...sample } = await sampleUntil(problem, goal, context, attempt);
      return eachError<Measurement>((name) => {
        return {
          ...sample[name],
          inputs: { ...problem },
          trials,
          predicted: predicted[name],
          allowance,
          scale: scales[name],
        };
      });
    },
  };
}
