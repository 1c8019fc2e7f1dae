// The averaged estimator, which leans on the spectra as the prediction does, against the plain one, which never sees them.

import { readKernel } from '../../src/model/kernel.js';
import type { Problem } from '../../src/model/types.js';
import { predictFinite } from '../../src/theory/prediction.js';
import { liesOnRareInputs, ON_RARE_INPUTS } from '../../src/theory/rare-inputs.js';
import { overCosine } from './notation/quadrature.js';
import { referenceSize } from '../../src/check/statistics.js';
import type { Link } from '../../src/check/agreement/family.js';
import { outsideRegion, problemAt } from '../../src/check/agreement/region.js';
import { aimAt, eachError, sampleUntil, scalesOf, WORK } from '../../src/check/agreement/sample.js';

const DIM = 10;
/** Small, since the plain estimator needs many trials. The two have the same mean at any size. */
const SAMPLES = [30, 22, 40, 4];
/** Nearer to an interpolation peak than this, single trials have tails too heavy for Student's interval. */
const MOST_GAMMA = 0.55;
/** E[f⁴]/E[f²]². Above it, the plain estimator's mean comes from close pairs of points that few trials hold. */
const MOST_KURTOSIS = 500;
const RESOLUTION = 0.05;
/** The plain estimator's fresh test points cost more than its solve at these sizes. */
const PLAIN_COST = 4;

export const againstEachOther: Link<Problem> = {
  plan(model) {
    const problems = SAMPLES.map((samples) => problemAt(model, DIM, samples));
    const problem = problems.find((candidate) => predictFinite(candidate).gamma <= MOST_GAMMA);
    if (!problem) throw outsideRegion('every small problem is near an interpolation peak');
    const { evaluate: f } = readKernel(model.kernel);
    const [second, fourth] = [2, 4].map((power) => overCosine(DIM, (t) => (f(t) / f(1)) ** power));
    if (!(fourth <= MOST_KURTOSIS * second ** 2))
      throw outsideRegion('the kernel is too narrow for random test points');
    if (liesOnRareInputs(problem, predictFinite(problem).kappa)) throw outsideRegion(ON_RARE_INPUTS);
    return problem;
  },

  async measure(problem, context, attempt) {
    const finite = predictFinite(problem);
    const scales = scalesOf(problem, finite);
    const share = aimAt(RESOLUTION, context.effort) / Math.SQRT2;
    const bands = eachError((name) => share * referenceSize(finite[name], scales[name]));
    const goal = { bands, falseAlarm: context.falseAlarm, work: WORK[context.effort] };
    const [averaged, plain] = await Promise.all([
      sampleUntil(problem, goal, context, attempt),
      sampleUntil(problem, { ...goal, work: goal.work / PLAIN_COST, estimator: 'plain' }, context, attempt),
    ]);
    return eachError((name) => ({
      inputs: { ...problem },
      predicted: averaged[name].mean,
      mean: plain[name].mean,
      stderr: Math.hypot(averaged[name].stderr, plain[name].stderr),
      trials: Math.min(averaged.trials, plain.trials),
      allowance: 0,
      scale: scales[name],
    }));
  },
};
