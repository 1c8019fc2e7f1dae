// The audit of a job whose answers can be computed.

import { skip } from '../../check/kinds.js';
import type { Inputs, Outcome } from '../../check/verdict.js';
import type { Model } from '../../model/types.js';
import { stream } from '../../numeric/random.js';
import {
  type Answer,
  answersPastCrashes,
  answersTo,
  hasFailed,
  type Mark,
  type Question,
  questionsOf,
  wrongMarks,
} from './answers.js';
import { diagnose } from './diagnosis.js';
import { short } from './domain.js';
import { findings, worstErrors } from './findings.js';
import { ifItApplies, pointWith } from './given.js';
import type { Examiner, Hearing } from './job.js';
import { ordinarySteps, planSteps, simplerPoints } from './plan.js';

const SHRINK_ROUNDS = 40;

function worstMark(answer: Answer<unknown>, field?: string): Mark | undefined {
  const wrong = wrongMarks([answer]).filter((mark) => mark.field === (field ?? mark.field));
  return wrong.sort((a, b) => Number(a.error < b.error) - Number(a.error > b.error)).at(0);
}

/** Simplifies the inputs for as long as the answer `stillFails`. */
async function shrink<R extends Inputs>(
  examiner: Examiner<R>,
  first: Answer<R>,
  stillFails: (answer: Answer<R>) => boolean,
  hearing: Hearing,
): Promise<Answer<R>> {
  let best = first;
  for (let round = 0; round < SHRINK_ROUNDS; round++) {
    const steps = simplerPoints(hearing.domain, best.point).map((point) => ({ point }));
    const answers = await answersTo(questionsOf(examiner, steps), hearing);
    const simpler = answers.find(stillFails);
    best = simpler ?? best;
    if (!simpler || answers.at(-1)?.fault?.kind === 'hang') break;
  }
  return best;
}

function refutation<R extends Inputs>(
  examiner: Examiner<R>,
  shown: Answer<R>,
  { field, index, expected, actual, error }: Mark,
  answers: readonly Answer<R>[],
  hearing: Hearing,
): Pick<Outcome, 'status' | 'reason' | 'counterexample' | 'details'> {
  const name = shown.truth[field].length > 1 ? `${field}[${index}]` : field;
  const { kind, reason, clashes } = diagnose(examiner, answers, hearing);
  const size = error < Infinity ? `has a relative error of ${short(error, 2)}` : 'is not finite';
  return {
    status: 'refuted',
    reason: `${reason}\nIn this case ${name} ${size}:`,
    counterexample: {
      inputs: shown.request,
      expected,
      actual: Number.isNaN(actual) ? 'not a number' : actual,
    },
    details: { field: name, diagnosis: kind, clashes },
  };
}

async function sweep<R extends Inputs>(examiner: Examiner<R>, hearing: Hearing): Promise<Outcome> {
  const { program, domain, tolerance, context } = hearing;
  const steps = planSteps(domain, stream(context.seed), context.effort, examiner.draws);
  const questions = questionsOf(examiner, steps);
  if (questions.length === 0)
    return {
      status: 'inconclusive',
      cases: 0,
      reason: 'every request that the assumptions leave is too ill-conditioned to ask',
    };
  const answers = await answersPastCrashes(questions, hearing);
  const found = {
    cases: answers.length,
    ...findings(domain, answers, tolerance, steps.length - questions.length),
  };
  const first = answers.find((answer) => worstMark(answer));
  const mark = first && worstMark(first);
  if (mark) {
    const stillFails = (answer: Answer<R>): boolean => worstMark(answer, mark.field) !== undefined;
    const simplest =
      answers.at(-1)?.fault?.kind === 'hang' ? first : await shrink(examiner, first, stillFails, hearing);
    const refuted = refutation(examiner, simplest, worstMark(simplest, mark.field) ?? mark, answers, hearing);
    return { ...found, ...refuted, details: { ...refuted.details, ...found.details } };
  }
  const isCrash = ({ fault }: Answer<R>): boolean => fault?.kind === 'crash';
  const crash = answers.find(isCrash);
  if (crash && program.answered > 0) {
    // The first fault is the one that is reported, and it overrules the status.
    const { fault } = await shrink(examiner, crash, isCrash, hearing);
    if (fault) program.faults.unshift(fault);
  }
  return { ...found, status: 'passed' };
}

/** One request. Only after a failure are some ordinary ones added, to tell what kind of failure it is. */
async function onModel<R extends Inputs>(
  examiner: Examiner<R>,
  model: Model,
  hearing: Hearing,
): Promise<Outcome> {
  const { domain, context } = hearing;
  const prepare = (): Question<R> | undefined => {
    const request = examiner.requestFor(model, (values) => pointWith(values, hearing));
    const truth = examiner.judge(request);
    // An empty point is never taken for an ordinary one.
    return truth && { point: {}, request, truth };
  };
  return ifItApplies(prepare, async (question) => {
    if (!question) return skip('the model is too ill-conditioned for double precision');
    const [answer] = await answersTo([question], hearing);
    const details = { worstErrors: worstErrors(answer.marks) };
    if (!hasFailed(answer) || answer.fault?.kind === 'hang') return { status: 'passed', cases: 1, details };
    const ordinary = await answersTo(
      questionsOf(examiner, ordinarySteps(domain, stream(context.seed), 0)),
      hearing,
    );
    const mark = worstMark(answer);
    if (!mark) return { status: 'passed', cases: 1 };
    const refuted = refutation(examiner, answer, mark, [answer, ...ordinary], hearing);
    return { ...refuted, cases: 1, details: { ...refuted.details, ...details } };
  });
}

/** The verdict on the numbers alone: `withConduct` overrules it for a program that broke the protocol. */
export async function examine<R extends Inputs>(examiner: Examiner<R>, hearing: Hearing): Promise<Outcome> {
  const { model } = hearing.context;
  const outcome = await (model ? onModel(examiner, model, hearing) : sweep(examiner, hearing));
  return { ...outcome, against: examiner.against };
}
