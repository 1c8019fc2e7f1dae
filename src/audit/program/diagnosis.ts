// Why a program's answers are wrong: another convention, another formula, or lost digits.

import type { Inputs } from '../../check/verdict.js';
import { type Answer, hasFailed, isClose, worstMark, wrongMarks } from './answers.js';
import { type Clash, explain, type Explanation } from './clashes.js';
import { short } from './domain.js';
import { edge, failuresInside, failuresPast, hardOption, SIDES, worstErrors } from './findings.js';
import { type Harness, judgeIn, type Oracle } from './job.js';

/** A program in single precision can still have its convention named. */
const CLASH_TOLERANCE = 1e-5;
/** Below this, an error looks more like lost digits or a small missing term than like another formula. */
const SLIGHT = 1e-3;
/** Beside a slip of its own, a convention still shows where it takes an error of over `from` to one within `to`. */
const NEARLY = { from: 0.2, to: 0.03 };
/** Where the assumptions leave no ordinary input, clashes are sought among this many of the first. */
const STAND_INS = 20;

const AMONG_ORDINARY = 'on a few';

export interface Diagnosis extends Partial<Explanation> {
  readonly kind: 'convention' | 'formula' | 'slight' | 'digits' | 'region' | 'unknown';
  readonly reason: string;
}

function clashIn<R extends Inputs>(
  { clashes, judge }: Oracle<R>,
  answers: readonly Answer<R>[],
  { tolerance, conventions }: Harness,
  { from, to } = { from: SLIGHT, to: CLASH_TOLERANCE },
): Explanation | undefined {
  const explains = (combination: readonly Clash<R>[], field: string): boolean => {
    let compared = 0;
    for (const { request, marks } of answers) {
      const targets = judgeIn(combination, judge, request);
      if (!targets) continue;
      for (const { index, actual } of marks.filter((mark) => mark.field === field)) {
        if (!isClose(actual, targets[field][index], Math.max(tolerance, to))) return false;
        compared++;
      }
    }
    return compared > 0;
  };
  const errors = worstErrors(answers.flatMap(({ marks }) => marks));
  const wrong = Object.keys(worstErrors(wrongMarks(answers).filter(({ error }) => error > from)));
  return explain(clashes, conventions, { wrong, answered: Object.keys(errors) }, explains);
}

function onOrdinary(ordinary: readonly Answer[]): Diagnosis {
  const errors = worstErrors(wrongMarks(ordinary));
  const fields = Object.keys(errors).join(', ');
  const worst = Math.max(...Object.values(errors));
  const share = `${ordinary.filter(hasFailed).length} of ${ordinary.length} ordinary inputs`;
  if (worst === Infinity)
    return { kind: 'formula', reason: `no finite number for ${fields}: it fails on ${share}` };
  const far = Object.keys(errors).filter((field) => errors[field] > SLIGHT);
  if (far.length > 0)
    return { kind: 'formula', reason: `wrong formula for ${far.join(', ')}: it is off on ${share}` };
  const reason = `a small slip or low precision in ${fields}: it is off by up to ${short(worst, 2)} on ${share}`;
  return { kind: 'slight', reason };
}

function beyondOrdinary(
  shown: Answer,
  answers: readonly Answer[],
  { domain, tolerance, context }: Harness,
): Diagnosis {
  const inside = failuresInside(domain, answers);
  const places = new Map<string, Answer[]>();
  // A fault that an ordinary input shows is not one of an edge or of a hard option.
  const isOrdinary = inside.some((one) => !hardOption(domain, one));
  for (const name of isOrdinary ? [] : domain.free) {
    for (const side of SIDES) {
      const failures = failuresPast(domain, answers, name, side);
      if (failures.length > 0)
        places.set(`${side} ${name} = ${short(edge(domain, answers, name, side))}`, failures);
    }
  }
  for (const one of inside) {
    const option = isOrdinary ? undefined : hardOption(domain, one);
    const place = option ? `for ${option}` : context.model ? 'on this model' : AMONG_ORDINARY;
    places.set(place, [...(places.get(place) ?? []), one]);
  }
  if (places.size === 0) places.set('where several inputs are extreme at once', answers.filter(hasFailed));
  // Digits go a few at a time, while an overflow, a wrong branch or a cut-off takes them all at once.
  const isSlight = (one: Answer): boolean =>
    (worstMark(one)?.error ?? Infinity) < Math.max(SLIGHT, 10 * tolerance);
  // Among ordinary inputs there is no edge to come to by degrees.
  const isGradual = (failures: readonly Answer[]): boolean =>
    failures === places.get(AMONG_ORDINARY) ? failures.every(isSlight) : failures.some(isSlight);
  const clauses = ['loses digits', 'breaks down abruptly'].flatMap((how, index) => {
    const where = [...places].filter(([, failures]) => isGradual(failures) === (index === 0));
    return where.length > 0 ? [`${how} ${where.map(([place]) => place).join(', ')}`] : [];
  });
  const own =
    [...places.values()].find((failures) => failures.includes(shown)) ?? [...places.values()].flat();
  const fields = Object.keys(worstErrors(wrongMarks(answers))).join(', ') || 'no reply';
  return {
    kind: isGradual(own) ? 'digits' : 'region',
    reason: `right on ${places.has(AMONG_ORDINARY) ? 'most ' : ''}ordinary inputs, but it ${clauses.join(', and ')} (${fields})`,
  };
}

/** `shown` is the counterexample, and one of the `answers`. */
export function diagnose<R extends Inputs>(
  oracle: Oracle<R>,
  shown: Answer<R>,
  answers: readonly Answer<R>[],
  reference: readonly Answer<R>[],
  harness: Harness,
): Diagnosis {
  const ordinary = reference.filter(({ fault }) => !fault);
  const clash = clashIn(oracle, ordinary.length > 0 ? ordinary : answers.slice(0, STAND_INS), harness);
  if (clash) return { kind: 'convention', ...clash };
  if (ordinary.some(hasFailed)) {
    const { kind, reason } = onOrdinary(ordinary);
    const nearly = clashIn(oracle, ordinary, harness, NEARLY);
    return {
      kind,
      reason: nearly ? `${reason}\nTo within ${100 * NEARLY.to}%, that is ${nearly.reason}` : reason,
    };
  }
  if (ordinary.length > 0 && ordinary.length === reference.length)
    return beyondOrdinary(shown, answers, harness);
  const fields = Object.keys(worstErrors(wrongMarks(answers))).join(', ');
  return {
    kind: 'unknown',
    reason: `it is off in ${fields}, and there are no ordinary replies to compare with`,
  };
}
