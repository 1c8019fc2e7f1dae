// What a program's answers say about it: how wrong it is, and where it can be trusted.

import type { Outcome } from '../../check/verdict.js';
import { type Answer, hasFailed, type Mark } from './answers.js';
import { clamp, type Domain, type Range, short, within } from './domain.js';
import { REACHES } from './plan.js';

type Ranges = Record<string, Range>;

export function worstErrors(marks: readonly Pick<Mark, 'field' | 'error'>[]): Record<string, number> {
  const worst: Record<string, number> = {};
  for (const { field, error } of marks) worst[field] = Math.max(worst[field] ?? 0, error);
  return worst;
}

export const errorsText = (errors: Record<string, number>): string =>
  Object.entries(errors)
    .map(([field, error]) => `${field} ${short(error, 2)}`)
    .join(', ');

/** Inputs that share a range are named together. */
export function rangesText(ranges: Ranges): string {
  const names = new Map<string, string[]>();
  for (const [name, [low, high]] of Object.entries(ranges)) {
    const text = `from ${short(low)} to ${short(high)}`;
    names.set(text, [...(names.get(text) ?? []), name]);
  }
  return [...names].map(([text, all]) => `${all.join(', ')} ${text}`).join('; ');
}

const isInside = (domain: Domain, { point }: Answer, reach: number): boolean =>
  domain.free.every((name) => within(point[name], domain.window(name, reach)));

/** Such as "the kernel exp(z)", if that is one of the hard options. */
function hardOption(domain: Domain, { point }: Answer): string | undefined {
  const hard = Object.entries(domain.parameters).flatMap(([name, { options, ordinary }]) =>
    options && !within(point[name], ordinary) ? [`the ${name} ${options[point[name] - 1]}`] : [],
  );
  return hard.at(0);
}

/** The hard options that fail even where all else is ordinary. */
function failingOptions(domain: Domain, answers: readonly Answer[]): string[] {
  const failed = answers.filter((answer) => hasFailed(answer) && isInside(domain, answer, 0));
  return [...new Set(failed.flatMap((answer) => hardOption(domain, answer) ?? []))];
}

/** The widest windows that were sampled and hold no wrong answer. */
function trustedBox(domain: Domain, answers: readonly Answer[]): Ranges | undefined {
  const reach = REACHES.findLast(
    (candidate) =>
      answers.some((answer) => answer.reach === candidate) &&
      !answers.some((answer) => hasFailed(answer) && isInside(domain, answer, candidate)),
  );
  if (reach === undefined) return undefined;
  return Object.fromEntries(domain.free.map((name) => [name, domain.window(name, reach)]));
}

/** How far each input can go alone before the first wrong answer on its way. */
function reachAlone(domain: Domain, answers: readonly Answer[], name: string): Range {
  const ordinary = domain.window(name, 0);
  const ladder = answers.filter(({ moved }) => moved === name);
  const wrong = ladder.filter(hasFailed).map(({ point }) => point[name]);
  const isBeforeWrong = (value: number): boolean => {
    const start = clamp(value, ordinary);
    return !wrong.some((other) => within(other, [Math.min(start, value), Math.max(start, value)]));
  };
  const right = [...ordinary, ...ladder.map(({ point }) => point[name]).filter(isBeforeWrong)];
  return [Math.min(...right), Math.max(...right)];
}

/** Such as "below lambda = 1e-10": the edges past which one input alone gives wrong answers. */
export function edges(domain: Domain, answers: readonly Answer[]): string[] {
  const ends = domain.free.flatMap((name) => {
    const [low, high] = reachAlone(domain, answers, name);
    const wrong = answers
      .filter((one) => one.moved === name && hasFailed(one))
      .map(({ point }) => point[name]);
    return [
      ...(wrong.some((value) => value < low) ? [`below ${name} = ${short(low)}`] : []),
      ...(wrong.some((value) => value > high) ? [`above ${name} = ${short(high)}`] : []),
    ];
  });
  return [...ends, ...failingOptions(domain, answers).map((option) => `for ${option}`)];
}

/** `unasked` counts the requests that were too ill-conditioned to send. */
export function findings(
  domain: Domain,
  answers: readonly Answer[],
  tolerance: number,
  unasked: number,
): Pick<Outcome, 'notes' | 'details'> {
  const marks = answers.flatMap((answer) => answer.marks);
  const isExcused = (mark: Mark): boolean => mark.error > tolerance && !mark.isWrong;
  const excused = worstErrors(marks.filter(isExcused));
  const worst = worstErrors(marks.filter((mark) => !isExcused(mark)));
  const ordinary = worstErrors(
    answers.filter(({ point }) => domain.isOrdinary(point)).flatMap((one) => one.marks),
  );
  const leftOut = failingOptions(domain, answers);
  const trusted = trustedBox(
    domain,
    answers.filter((answer) => !leftOut.includes(hardOption(domain, answer) ?? '')),
  );
  const region = trusted && [rangesText(trusted), ...leftOut.map((option) => `not ${option}`)].join('; ');
  const isAnyWrong = answers.some(hasFailed);
  const alone =
    trusted && isAnyWrong
      ? Object.fromEntries(domain.free.map((name) => [name, reachAlone(domain, answers, name)]))
      : undefined;
  const notes = [
    ['Worst relative error', errorsText(worst)],
    ['Worst on ordinary inputs', trusted && isAnyWrong ? errorsText(ordinary) : ''],
    ['Trusted region, in which every answer was right', region],
    ['Right with one input moved and the others ordinary', rangesText(alone ?? {})],
    ['Not held against it, since rounding alone can cost as much on those requests', errorsText(excused)],
    [
      'Too ill-conditioned for double precision, so not asked',
      unasked > 0 ? `${unasked} of the requests` : '',
    ],
  ];
  return {
    notes: notes.flatMap(([label, text]) => (text ? [`${label}: ${text}.`] : [])),
    details: { worstErrors: worst, ordinaryErrors: ordinary, trusted, trustedAlone: alone, excused, unasked },
  };
}
