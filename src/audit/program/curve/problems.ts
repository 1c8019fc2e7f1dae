// The problems that a program is asked to solve, chosen before anything is simulated.

import { dimFor } from '../../../check/agreement/region.js';
import { LIMITS, NotApplicable } from '../../../errors.js';
import { readKernel } from '../../../model/kernel.js';
import { readTeacher } from '../../../model/teacher.js';
import type { Model, Problem } from '../../../model/types.js';
import type { Stream } from '../../../numeric/random.js';
import { samplesAt } from '../../../theory/asymptotic.js';
import { predictFinite } from '../../../theory/prediction.js';
import { liesOnRareInputs, ON_RARE_INPUTS } from '../../../theory/rare-inputs.js';
import {
  choice,
  clamp,
  FULL_REACH,
  type Parameters,
  type Range,
  type Values,
  POSITIVE,
  rounded,
  whole,
} from '../domain.js';
import { beyondTheJudge, type Harness, type Job } from '../job.js';
import { portableText } from '../portable.js';
import { asRead } from './conventions.js';

const KERNELS = ['1 + z', '(1 + z)**2', 'exp(z)', '1 + z + z**2/2 + z**3/4', 'exp(2*z - 2)', '1/(2 - z)'];
const TEACHERS = ['x + x**2', '1 + x + x**2/2', 'x + abs(x)', 'x + sin(2*x)', '1 + tanh(2*x)'];
const WIDEST = { widest: POSITIVE.range, mayBeZero: true };

/** Small enough for a slow simulator, and large enough for the finite-d prediction. */
export const PARAMETERS: Parameters = {
  kernel: choice(KERNELS.length),
  teacher: choice(TEACHERS.length),
  dim: { ...whole([8, 64], [8, 64]), widest: [2, LIMITS.dim] },
  samples: { ...whole([60, 200], [60, 200]), widest: [1, 5000] },
  lambda: { range: [1e-4, 1000], ordinary: [0.1, 10], ...WIDEST },
  sigma: { range: [0.05, 10], ordinary: [0.4, 2], ...WIDEST },
};

/** A ridge that is scaled by n is asked where it is ordinary after the scaling. A huge one would hide any mistake. */
export function parametersIn(conventions: readonly string[]): Parameters {
  const typical = problemOf({ kernel: 1, teacher: 1, dim: 8, samples: 100, lambda: 1, sigma: 1 });
  const factor = asRead(typical, conventions).lambda;
  const scaled = ([low, high]: Range): Range => [rounded(low / factor), rounded(high / factor)];
  const { range, ordinary } = PARAMETERS.lambda;
  return { ...PARAMETERS, lambda: { range: scaled(range), ordinary: scaled(ordinary), ...WIDEST } };
}

/** Nearer to an interpolation peak, trials scatter widely and the finite-d prediction drifts off. */
const MOST_GAMMA = 0.6;
/** Within a few samples of a ridgeless peak, the errors have no variance at all. */
const LEAST_SPARE_SAMPLES = 8;
/** The largest condition number of λI + f(G), roughly, that a plain solver is asked to cope with. */
const MOST_CONDITION = 1e10;
/** E[g⁴]/E[g²]². It is 46 for x³; far above that, most simulations fall short of the mean and do not know it. */
const MOST_KURTOSIS = 50;
const ATTEMPTS = 200;

function problemOf({ dim, samples, lambda, sigma, ...choices }: Values, fixed: Partial<Model> = {}): Problem {
  const kernel = fixed.kernel ? portableText('kernel', fixed.kernel) : KERNELS[choices.kernel - 1];
  const teacher = fixed.teacher ? portableText('teacher', fixed.teacher) : TEACHERS[choices.teacher - 1];
  return { kernel, teacher, dim, samples, lambda, sigma };
}

/** Why simulation could not judge a reply to this problem. A size that the user chose may be nearer to a peak. */
function objection(problem: Problem, isChosen: boolean): string | undefined {
  const { kernel, samples } = problem;
  const { kappa, gamma } = predictFinite(problem);
  if (gamma > MOST_GAMMA && !(isChosen && samples * (1 - gamma) >= LEAST_SPARE_SAMPLES))
    return 'it is too near an interpolation peak';
  if (samples * readKernel(kernel).evaluate(1) > MOST_CONDITION * kappa) return 'it is too ill-conditioned';
  return liesOnRareInputs(problem, kappa) ? ON_RARE_INPUTS : undefined;
}

/**
 * Ordinary problems and then a third with wider ranges, each in a dimension of its own where the assumptions allow.
 * Throws if simulation can judge none.
 */
export function drawProblems(
  { domain, fixed, isRandomModel, conventions }: Harness,
  random: Stream,
  count: number,
  earlier: readonly Problem[],
): Problem[] {
  const problems: Problem[] = [];
  let why: string | undefined;
  for (let attempt = 0; problems.length < count && attempt < 2 * ATTEMPTS; attempt++) {
    const point = domain.draw(
      random,
      problems.length < (2 * count) / 3 && attempt < ATTEMPTS / 2 ? 0 : FULL_REACH,
    );
    if (!point || (attempt < ATTEMPTS && [...earlier, ...problems].some(({ dim }) => dim === point.dim)))
      continue;
    const problem = problemOf(point, fixed);
    why = objection(
      asRead(problem, conventions),
      isRandomModel ? fixed.dim !== undefined : attempt >= ATTEMPTS || domain.isOnePoint,
    );
    if (!why) problems.push(problem);
    else if (domain.isOnePoint) break;
  }
  if (problems.length + earlier.length > 0) return problems;
  if (why) throw beyondTheJudge(`simulation cannot judge this model: ${why}`, { isRandomModel });
  throw new NotApplicable('simulation cannot judge this model: no problem meets the assumptions');
}

function kurtosis(g: (x: number) => number): number {
  const grid = Array.from({ length: 400 }, (_, step) => (step - 199.5) / 20);
  const moment = (power: number): number =>
    grid.reduce((sum, x) => sum + g(x) ** power * Math.exp((-x * x) / 2), 0);
  return (moment(4) * moment(0)) / moment(2) ** 2;
}

/** Given δ, the size is the model's own, or else the one that is nearest to that δ among those of this job. */
export const pins: Job['pins'] = (
  { kernel, teacher, lambda, sigma, dim, samples, delta, phase = 1 },
  assumed,
  isRandomModel,
) => {
  if (teacher && dim === undefined && kurtosis(readTeacher(teacher).evaluate) > MOST_KURTOSIS)
    throw beyondTheJudge(
      "simulation cannot judge this model: too much of the teacher's energy lies on rare inputs",
      { isRandomModel },
    );
  const given = { kernel: kernel && 1, teacher: teacher && 1, lambda, sigma, dim, samples };
  if (delta === undefined || samples !== undefined) return given;
  const sizes = assumed.window('samples', 0);
  const near = dim ?? clamp(dimFor({ delta, phase }, (sizes[0] + sizes[1]) / 2), assumed.window('dim', 0));
  const size = samplesAt(delta, phase, near);
  return { ...given, dim: near, samples: dim === undefined ? clamp(size, sizes) : size };
};

function changed(problem: Problem, change: Partial<Problem>, harness: Harness): Problem | undefined {
  const { kernel, teacher, ...numbers } = { ...problem, ...change };
  const point = harness.assumed.admit({ ...numbers, kernel: 1, teacher: 1 });
  const other = point && { ...problemOf(point), kernel, teacher };
  return other && !objection(asRead(other, harness.conventions), true) ? other : undefined;
}

/** The same model at nearby sizes, on which even a program with a fixed seed draws new samples. */
export function neighbours(problem: Problem, count: number, harness: Harness, passed = 0): Problem[] {
  return Array.from({ length: count }, (_, index) => {
    const step = passed + index + 1;
    const dim = problem.dim + (step % 2 === 1 ? (step + 1) / 2 : -step / 2);
    const samples = problem.samples + step;
    return changed(problem, { dim, samples }, harness) ?? changed(problem, { samples }, harness) ?? problem;
  });
}

/** The steps by which a problem is made simpler. Each gives nothing where it would change nothing, or is not allowed. */
export const SIMPLIFICATIONS = [
  () => ({ kernel: KERNELS[0] }),
  () => ({ teacher: 'x' }),
  () => ({ lambda: 1 }),
  () => ({ sigma: 1 }),
  ({ dim, samples }: Problem) => ({ dim: rounded(dim, 1), samples: rounded(samples, 1) }),
].map((change) => (problem: Problem, harness: Harness): Problem | undefined => {
  const simpler = changed(problem, change(problem), harness);
  return JSON.stringify(simpler) === JSON.stringify(problem) ? undefined : simpler;
});
