// What a program's breaches of the protocol add to the verdict on its numbers.

import type { Outcome } from '../../check/verdict.js';
import { suggest } from '../../expression/source.js';
import { flawsOf } from './portable.js';
import type { Fault, Program } from './program.js';
import { excerpt, requestLine } from './protocol.js';

function faultText({ what, request, stderr }: Fault, { spec }: Program): string {
  const heading = typeof spec.exec === 'string' ? ['Its standard error:'] : [];
  return [
    `the program ${what}`,
    ...(request ? [`The request: ${excerpt(requestLine(request), 600)}`] : []),
    ...(stderr ? [...heading, ...stderr.split('\n').map((line) => `  ${line}`)] : []),
  ].join('\n');
}

function notesOnFields({ spec: { fields }, seen }: Program): string[] {
  const missing = fields.filter((field) => !seen.has(field));
  const counts = fields.map((field) => seen.get(field) ?? 0);
  const partial = fields.filter((_, index) => counts[index] > 0 && counts[index] < Math.max(...counts));
  const unknown = [...seen.keys()].filter((field) => !fields.includes(field)).slice(0, 8);
  const named = unknown.map((field) => `"${excerpt(field, 40)}"${suggest(field, missing)}`);
  return [
    ...(missing.length > 0 ? [`Not in any reply, so not checked: ${missing.join(', ')}.`] : []),
    ...(partial.length > 0 ? [`Only in some replies, so checked only there: ${partial.join(', ')}.`] : []),
    ...(named.length > 0 ? [`Not of this job, so ignored: ${named.join(', ')}`] : []),
  ];
}

/** A program that breaks the protocol never passes. A missing field refutes it, and so does a crash if it runs on other requests. */
export function withFaults(outcome: Outcome, faults: readonly Fault[], program: Program): Outcome {
  const { status, cases, against, notes = [] } = outcome;
  if (faults.length === 0)
    return status === 'skipped' ? outcome : { ...outcome, notes: [...notes, ...notesOnFields(program)] };
  const fault = faults.find(({ kind }) => kind === 'surplus') ?? faults[0];
  const { kind, what, request, stderr } = fault;
  const reason = faultText(fault, program);
  const evidence = { fault: what, request, stderr };
  const details = { ...outcome.details, ...evidence };
  if (status === 'refuted' && kind !== 'surplus')
    return { ...outcome, notes: [...notes, `Besides, ${reason}`], details };
  if (!request || !(kind === 'missing' || (kind === 'crash' && program.answered > 0)))
    return { status: 'inconclusive', cases, against, reason, details: evidence };
  const expected = kind === 'missing' ? `a reply with ${program.spec.required.join(', ')}` : 'a reply';
  const counterexample = { inputs: request, expected, actual: `it ${what}` };
  return { status: 'refuted', cases, against, reason, counterexample, notes, details };
}

/** A program is not blamed for a failure that the formula it was sent may have caused. */
export function unlessOurs(outcome: Outcome): Outcome {
  const { status, cases, against, counterexample } = outcome;
  if (status !== 'refuted' || !counterexample || String(counterexample.expected).startsWith('a reply with'))
    return outcome;
  const flaws = (['kernel', 'teacher'] as const).flatMap((kind) => {
    const sent = counterexample.inputs[kind];
    return typeof sent === 'string' ? flawsOf(kind, sent) : [];
  });
  const flaw = flaws.find(({ isSilent }) => isSilent || !Number.isFinite(counterexample.actual));
  if (!flaw) return outcome;
  return {
    status: 'inconclusive',
    cases,
    against,
    reason: `the program failed, but ${flaw.text}. Write it in another form`,
  };
}
