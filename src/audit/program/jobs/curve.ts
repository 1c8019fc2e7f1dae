import type { Effort } from '../../../check/claim.js';
import { skip } from '../../../check/kinds.js';
import type { Outcome } from '../../../check/verdict.js';
import { ERROR_NAMES, type Problem } from '../../../model/types.js';
import { stream } from '../../../numeric/random.js';
import { clashReason } from '../clashes.js';
import { clashesInGaps } from '../curve/conventions.js';
import { meanOf, sideOf } from '../curve/gaps.js';
import { Inquiry, type Miss, ofField } from '../curve/inquiry.js';
import { drawProblems, neighbours, PARAMETERS, problemFor } from '../curve/problems.js';
import { short } from '../domain.js';
import { errorsText, rangesText, worstErrors } from '../findings.js';
import { ifItApplies } from '../given.js';
import type { Hearing, Job } from '../job.js';

/** How many problems each round adds. A later round is asked only of a program whose replies are too noisy. */
const ROUNDS: Record<Effort, readonly number[]> = {
  quick: [6, 12, 24],
  standard: [12, 12, 24],
  thorough: [36, 36, 72],
};
const ROUNDS_ON_MODEL = [1, 7, 16];
/** To pass, a field's mean gap must be within the tolerance and this much more, with the whole of its 99% interval. */
const CLOSE = { gap: 0.07, falseAlarm: 0.01 };

const percent = (share: number): string => `${short(100 * Math.abs(share), 2)}%`;

/** The worst gaps, and the ranges that were asked about. */
function survey({ gaps }: Inquiry, hasPassed: boolean): Pick<Outcome, 'notes' | 'details'> {
  const worst = worstErrors(gaps.map(({ field, size }) => ({ field, error: Math.abs(size) })));
  const ranges = (['dim', 'samples', 'lambda', 'sigma'] as const).map((name) => {
    const values = gaps.map(({ problem }) => problem[name]);
    return [name, [Math.min(...values), Math.max(...values)]] as const;
  });
  const trusted = hasPassed ? Object.fromEntries(ranges) : undefined;
  const notes = [
    `Worst relative gap, noise included: ${errorsText(worst)}.`,
    ...(trusted ? [`Trusted region, in which no gap held up: ${rangesText(trusted)}.`] : []),
  ];
  return { notes, details: { worstErrors: worst, trusted } };
}

async function refutation(
  inquiry: Inquiry,
  { gap, mean }: Miss,
  isModel: boolean,
): Promise<Partial<Outcome>> {
  const { gaps, fields, falseAlarm } = inquiry;
  const isOff = (field: (typeof fields)[number]): boolean =>
    sideOf(meanOf(ofField(gaps, field), falseAlarm)) !== 0 ||
    ofField(gaps, field).some((one) => inquiry.misses(one));
  const clashes = clashesInGaps(gaps, fields.filter(isOff));
  const { problem, field, simulated, actual, size } = isModel ? gap : await inquiry.shrink(gap);
  const side = size > 0 ? 'above' : 'below';
  const found = Number.isFinite(size)
    ? `${field} is ${side} simulation by more than the ${percent(mean.noise + mean.allowance)} allowed, on a retest too`
    : `no finite number for ${field}`;
  const here = `In this case ${field} is ${percent(size)} ${side} the simulated ${short(simulated.mean, 4)} ± ${short(simulated.stderr, 2)}:`;
  return {
    reason: [
      clashes.length > 0 ? clashReason(clashes) : found,
      ...(Number.isFinite(size) ? [here] : []),
    ].join('\n'),
    counterexample: {
      inputs: { ...problem },
      expected: simulated.mean,
      actual: Number.isNaN(actual) ? 'not a number' : actual,
    },
    details: { field, diagnosis: clashes.length > 0 ? 'convention' : 'formula', clashes },
  };
}

/** Why the replies so far do not show the program to be close. */
function doubt({ gaps, fields }: Inquiry, tolerance: number): string | undefined {
  for (const field of fields) {
    const { size, noise } = meanOf(ofField(gaps, field), CLOSE.falseAlarm);
    if (Math.abs(size) + noise <= tolerance + CLOSE.gap) continue;
    const advice = gaps.some(({ isEstimate }) => isEstimate)
      ? 'Let it run more trials'
      : 'If it simulates, let it reply {"mean", "stderr"}; a prediction needs a larger problem';
    return `${field} is ${percent(size)} ± ${percent(noise)} from simulation, too uncertain to pass or refute. ${advice}.`;
  }
  return undefined;
}

async function inquire(
  rounds: readonly number[],
  next: (count: number, asked: readonly Problem[]) => Problem[],
  hearing: Hearing,
): Promise<Outcome> {
  const inquiry = new Inquiry(hearing);
  const { model } = hearing.context;
  let [miss, reason]: [Miss?, string?] = [];
  for (const count of rounds) {
    miss = await inquiry.examine(next(count, inquiry.asked));
    reason = doubt(inquiry, hearing.tolerance);
    if (miss || !reason) break;
  }
  const { gaps, fields, asked, falseAlarm } = inquiry;
  if (gaps.length === 0)
    return skip('simulation can judge none of the problems: too near a peak, or too ill-conditioned');
  const { notes, details } = survey(inquiry, !miss && !reason);
  // Notes that differ from model to model would pile up in a fuzzer's report.
  const found = { cases: asked.length, against: 'simulation', notes: model ? [] : notes, details } as const;
  if (miss) {
    const refuted = await refutation(inquiry, miss, model !== undefined);
    return { ...found, ...refuted, status: 'refuted', details: { ...refuted.details, ...details } };
  }
  // Where the size was ours to choose, a model that is too noisy to judge is no fault of the program.
  if (reason)
    return model && model.dim === undefined ? skip(reason) : { ...found, status: 'inconclusive', reason };
  const means = fields.map((field) => meanOf(ofField(gaps, field), falseAlarm));
  return {
    ...found,
    status: 'passed',
    resolution: Math.max(...means.map(({ noise, allowance }) => noise + allowance)),
  };
}

function audit(hearing: Hearing): Promise<Outcome> {
  const { domain, context } = hearing;
  const { model, seed, effort } = context;
  const random = stream(seed);
  if (!model)
    return inquire(ROUNDS[effort], (count, asked) => drawProblems(domain, random, count, asked), hearing);
  return ifItApplies(
    () => problemFor(model, hearing),
    (problem) =>
      inquire(
        ROUNDS_ON_MODEL,
        (count, { length }) => (length === 0 ? [problem] : neighbours(problem, count, domain, length - 1)),
        hearing,
      ),
  );
}

export const curve: Job = {
  subject: 'the errors of kernel ridge regression',
  sources: [],
  parameters: PARAMETERS,
  fields: ERROR_NAMES,
  timeout: 60,
  tolerance: 0.01,
  statistical: true,
  audit,
};
