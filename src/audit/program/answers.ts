import type { Inputs } from '../../check/verdict.js';
import { stated } from './clashes.js';
import { POSITIVE } from './domain.js';
import { type Expected, type Harness, judgeIn, type Oracle, type Target } from './job.js';
import type { Step } from './plan.js';
import type { Fault } from './program.js';
import { readList } from './protocol.js';

export interface Question<R> extends Step {
  readonly request: R;
  readonly targets: Expected;
  /** Where an input stands in for 0, the answer at 0 is right too. */
  readonly atZero?: Expected;
}

/** One number of a reply, beside the judge's. */
export interface Mark {
  readonly field: string;
  readonly index: number;
  readonly expected: number;
  readonly actual: number;
  /** Relative, and infinite for NaN. */
  readonly error: number;
  readonly isWrong: boolean;
}

export interface Answer<R = Inputs> extends Question<R> {
  readonly marks: readonly Mark[];
  /** Set in place of the marks, where it gave no reply. */
  readonly fault?: Fault;
}

export const wrongMarks = (answers: readonly Answer<unknown>[]): Mark[] =>
  answers.flatMap(({ marks }) => marks.filter((mark) => mark.isWrong));

export const hasFailed = (answer: Answer<unknown>): boolean =>
  answer.fault !== undefined || wrongMarks([answer]).length > 0;

/** The largest first. Two infinite errors are equal. */
export const byError = (a: Mark, b: Mark): number => b.error - a.error || 0;

export const worstMark = (answer: Answer<unknown>, field?: string): Mark | undefined =>
  wrongMarks([answer])
    .sort(byError)
    .find((mark) => mark.field === (field ?? mark.field));

export const isClose = (actual: number, { value, scale, slack }: Target, tolerance: number): boolean =>
  Math.abs(actual - value) <= tolerance * scale + slack;

/** The steps that are fair to ask, with their answers. */
export function questionsOf<R extends Inputs>(
  oracle: Oracle<R>,
  steps: readonly Step[],
  { fixed, conventions, domain }: Pick<Harness, 'fixed' | 'conventions' | 'domain'>,
): Question<R>[] {
  const judge = (request: R): Expected | undefined =>
    judgeIn(stated(oracle.clashes, conventions), oracle.judge, request);
  return steps.flatMap((step) => {
    const request = oracle.request(step.point, fixed);
    const zeros = domain.zeros.filter((name) => step.point[name] === POSITIVE.range[0]);
    const meant = { ...step.point, ...Object.fromEntries(zeros.map((name) => [name, 0])) };
    const targets = judge(request);
    if (!targets) return [];
    if (zeros.length === 0) return [{ ...step, request, targets }];
    const atZero = judge(oracle.request(meant, fixed));
    return atZero ? [{ ...step, request, targets, atZero }] : [];
  });
}

/** The answers up to the first fault, and with it. */
export async function answersTo<R extends Inputs>(
  questions: readonly Question<R>[],
  { program, tolerance }: Harness,
): Promise<Answer<R>[]> {
  const { replies, fault } = await program.ask(
    questions.map(({ request }) => request),
    (field, value, index) => readList(field, value, questions[index].targets[field].length),
  );
  const answers = replies.map((reply, position) => {
    const question = questions[position];
    const marks = Object.entries(reply).flatMap(([field, values]) =>
      values.map((actual, index) => {
        const atZero = question.atZero?.[field][index];
        const asSent = question.targets[field][index];
        const isNearer = atZero && Math.abs(actual - atZero.value) < Math.abs(actual - asSent.value);
        const isForZero =
          atZero && isClose(actual, atZero, tolerance) && (isNearer || !isClose(actual, asSent, tolerance));
        const target = isForZero ? atZero : asSent;
        const error = Number.isNaN(actual) ? Infinity : Math.abs(actual - target.value) / target.scale;
        const isWrong = !isClose(actual, target, tolerance);
        return { field, index, expected: target.value, actual, error, isWrong };
      }),
    );
    return { ...question, marks };
  });
  return fault ? [...answers, { ...questions[replies.length], marks: [], fault }] : answers;
}

/** A crash while one input is moved ends only that input's way out, so that the other edges are still found. */
export async function answersPastCrashes<R extends Inputs>(
  questions: readonly Question<R>[],
  harness: Harness,
): Promise<Answer<R>[]> {
  const answers = await answersTo(questions, harness);
  const last = answers.at(-1);
  if (last?.fault?.kind !== 'crash' || last.moved === undefined) return answers;
  const { moved } = last;
  const side = ({ point }: Step): boolean => point[moved] < harness.domain.window(moved, 0)[0];
  const rest = questions
    .slice(answers.length)
    .filter((next) => next.moved !== moved || side(next) !== side(last));
  return [...answers, ...(await answersPastCrashes(rest, harness))];
}
