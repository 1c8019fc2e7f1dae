// Why a program's answers are wrong: another convention, another formula, or lost digits.

import type { Inputs } from '../../check/verdict.js';
import { type Answer, hasFailed, isClose, wrongMarks } from './answers.js';
import { type Clash, clashReason, nameClashes, reported, reread } from './clashes.js';
import { type Domain, short, within } from './domain.js';
import { edges, worstErrors } from './findings.js';
import type { Examiner, Hearing } from './job.js';

/** A program in single precision can still have its convention named. */
const CLASH_TOLERANCE = 1e-5;
/** Below this, an error looks more like lost digits or a small missing term than like another formula. */
const SLIGHT = 1e-3;
/** Above this, an error is more than the rounding of a sound program. */
const NOTICEABLE = 1e-11;
/** Where the assumptions leave no ordinary input, clashes are sought among this many of the first. */
const STAND_INS = 20;

export interface Diagnosis {
  readonly kind: 'convention' | 'formula' | 'slight' | 'digits' | 'region' | 'unknown';
  readonly reason: string;
  readonly clashes?: readonly string[];
}

function clashesIn<R extends Inputs>(
  { clashes, judge }: Examiner<R>,
  answers: readonly Answer<R>[],
  tolerance: number,
): string[] {
  const explains = (combination: readonly Clash<R>[], field: string): boolean => {
    let compared = 0;
    for (const answer of answers) {
      const request = reread(combination, answer.request);
      const truth = judge(request);
      if (!truth) continue;
      for (const { index, actual } of answer.marks.filter((mark) => mark.field === field)) {
        const { value, scale, slack } = truth[field][index];
        const residual = truth.residual?.[0].value;
        const other = reported(combination, value, { field, index, request, residual });
        const ratio = value === 0 ? 1 : Math.abs(other / value);
        const target = { value: other, scale: scale * ratio, slack: slack * ratio };
        if (!isClose(actual, target, Math.max(tolerance, CLASH_TOLERANCE))) return false;
        compared++;
      }
    }
    return compared > 0;
  };
  const clearlyWrong = Object.entries(worstErrors(wrongMarks(answers))).filter(([, error]) => error > SLIGHT);
  return nameClashes(
    clashes,
    clearlyWrong.map(([field]) => field),
    explains,
  );
}

function onOrdinary(ordinary: readonly Answer[]): Diagnosis {
  const errors = worstErrors(wrongMarks(ordinary));
  const [fields, worst] = [Object.keys(errors).join(', '), Math.max(...Object.values(errors))];
  const share = `${ordinary.filter(hasFailed).length} of ${ordinary.length} ordinary inputs`;
  if (worst === Infinity)
    return { kind: 'formula', reason: `no finite number for ${fields}: it fails on ${share}` };
  if (worst > SLIGHT)
    return { kind: 'formula', reason: `wrong formula for ${fields}: it is off on ${share}` };
  const reason = `a small slip or low precision in ${fields}: it is off by up to ${short(worst, 2)} on ${share}`;
  return { kind: 'slight', reason };
}

function beyondOrdinary(domain: Domain, answers: readonly Answer[]): Diagnosis {
  const fields = Object.keys(worstErrors(wrongMarks(answers)));
  const isSwept = answers.some(({ moved }) => moved !== undefined);
  const where =
    edges(domain, answers).join(', ') ||
    (isSwept ? 'where several inputs are extreme at once' : 'on this model');
  // Digits go a few at a time, while a wrong branch or a cut-off takes them all at once.
  const isGradual = answers.some(({ marks }) =>
    marks.some(({ field, error }) => fields.includes(field) && within(error, [NOTICEABLE, SLIGHT])),
  );
  const [kind, how] =
    isGradual || !isSwept
      ? (['digits', 'loses digits'] as const)
      : (['region', 'breaks down abruptly'] as const);
  return { kind, reason: `right on ordinary inputs, but it ${how} ${where} (${fields.join(', ')})` };
}

/** For answers of which at least one is wrong. */
export function diagnose<R extends Inputs>(
  examiner: Examiner<R>,
  answers: readonly Answer<R>[],
  { domain, tolerance }: Hearing,
): Diagnosis {
  const ordinary = answers.filter(({ point, fault }) => !fault && domain.isOrdinary(point));
  const clashes = clashesIn(
    examiner,
    ordinary.length > 0 ? ordinary : answers.slice(0, STAND_INS),
    tolerance,
  );
  if (clashes.length > 0) return { kind: 'convention', reason: clashReason(clashes), clashes };
  if (ordinary.some(hasFailed)) return onOrdinary(ordinary);
  if (ordinary.length > 0) return beyondOrdinary(domain, answers);
  const fields = Object.keys(worstErrors(wrongMarks(answers))).join(', ');
  return {
    kind: 'unknown',
    reason: `it is off in ${fields}, and there is no ordinary input to compare with`,
  };
}
