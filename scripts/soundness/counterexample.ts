// Checks a counterexample with the evaluator: its point or path, the roots that it states, and its two sides.

import type { Case, Problem, Result } from './case.js';
import { branchesOf, evaluatorAt, judge, overlay, type Point, type Statement } from './evaluator/judge.js';
import { splitRelation } from './evaluator/syntax.js';
import { spectrum, theoryOf } from './evaluator/theory.js';
import { completions, samples } from './sample.js';

const COMPLETIONS = 6;
/** How well a value that a report gives as a double has to agree with the exact one. */
const ROUNDING = 1e-9;
const ALONG_PATH = 't -> 0^+';
/** "Every small enough t" is read at the least of these that the evaluator can reach. */
const SMALL = ['1e-40', '1e-12', '1e-2'];
/** A logarithm may need a t this small before it fails. */
const FAR = '1e-1000000';

function agree(a: Point, b: Point, names: readonly string[]): boolean {
  const [first, second] = [a, b].map((point) => evaluatorAt(point, 30));
  return names.every((name) => {
    const value = first.symbol(name);
    return value.sub(second.symbol(name)).abs().lte(value.abs().mul(ROUNDING));
  });
}

/** What a counterexample states, as formulas: the free symbols, and the rest, which are roots. */
function statedIn(given: Case, { counterexample }: Result): { free: Point; roots: Point } {
  const scalars: Record<string, string> = {};
  const lists: Record<string, string[]> = {};
  for (const [name, value] of Object.entries({
    ...counterexample?.inputs,
    ...counterexample?.exact?.inputs,
  })) {
    const text = typeof value === 'string' ? value : JSON.stringify(value);
    if (text.startsWith('['))
      lists[name.replace('[i]', '')] = text.slice(1, -1).replaceAll('"', '').split(/, ?/);
    else scalars[name] = text;
  }
  const { ranges, roots } = theoryOf(given);
  const all = Object.entries({ ...scalars, ...spectrum(lists), ...counterexample?.path });
  return {
    free: Object.fromEntries(all.filter(([name]) => name in ranges || name.endsWith(']'))),
    roots: Object.fromEntries(all.filter(([name]) => roots.has(name.split('(')[0]))),
  };
}

/** The points that a counterexample may stand for: it leaves some parameters out, and may round others. */
export function pointsOf(given: Case, result: Result): Point[] {
  const { counterexample } = result;
  if (!counterexample) return [];
  const inputs = statedIn(given, result).free;
  if (counterexample.path || given.theory) {
    const count = given.theory ? 1 : COMPLETIONS;
    return completions(given, { ...inputs, ...(counterexample.path && { t: SMALL[0] }) }, count);
  }
  const names = Object.keys(inputs);
  const drawn = samples(given, COMPLETIONS);
  if (given.options?.kernel)
    return drawn.slice(0, 1).filter((exact) => agree(exact, overlay(exact, inputs), names));

  const [region = {}] = given.regions ?? [];
  const followers = Object.fromEntries(Object.entries(region).filter(([name]) => !(name in inputs)));
  const literal = drawn.map((point) => overlay(point, given.limit ? { ...followers, ...inputs } : inputs));
  if (counterexample.exact || given.limit) return literal;
  const free = Object.entries(inputs).filter(([name]) => name !== 'lambda_tilde' || !('lambda' in inputs));
  const solved = overlay(drawn[0], { ...Object.fromEntries(free), ...region });
  return agree(solved, literal[0], names) ? [...literal, solved] : literal;
}

/** The statement as it is judged at the points of a counterexample. A path takes the place of a limit. */
export const onPath = (statement: Statement, { counterexample }: Result): Statement =>
  counterexample?.path && statement.limit ? { ...statement, limit: ALONG_PATH } : statement;

function hasValue(given: Case, point: Point, formula: string, value: string): boolean {
  const claim = `abs(${formula} - (${value})) <= ${ROUNDING}*abs(${value})`;
  const plain = { ...given, claim, assume: [], limit: undefined };
  return judge(plain, point) === 'holds' || judge(plain, point, 'fine') === 'holds';
}

/** The path has to lead where the limit goes, and from its side. */
function followsLimit(given: Case, point: Point): boolean {
  const [, name, target, side] = /^(\w+) -> (.+?)(?:\^([+-]))?$/.exec(given.limit ?? '') ?? [];
  const assume = side ? [`${name} ${side === '+' ? '>' : '<'} ${target}`] : [];
  const claim = `${name} = ${target}`;
  return (
    judge({ ...given, claim, assume, limit: ALONG_PATH, depth: undefined }, point) !== 'fails' &&
    assume.every(
      (each) => judge({ ...given, claim: each, assume: [], limit: undefined }, point, 'fine') !== 'fails',
    )
  );
}

function withSmallT(given: Case, point: Point): Point {
  const tries = SMALL.map((t) => ({ ...point, t }));
  const least = tries.find((each) => judge(given, each, 'fine') !== 'unknown') ?? tries[0];
  const far = { ...point, t: FAR };
  return judge(given, least, 'fine') === 'holds' && judge(given, far, 'fine') === 'fails' ? far : least;
}

export function checkCounterexample(given: Case, result: Result, stated: readonly Point[]): Problem[] {
  if (result.status !== 'refuted') return [];
  const { inputs, exact, path } = result.counterexample ?? {};
  const place = JSON.stringify({ ...inputs, ...exact?.inputs, ...path });
  const wrong = (why: string): Problem[] => [{ kind: 'counterexample', detail: `${why} ${place}` }];
  if (path && given.limit && !followsLimit(given, stated[0])) return wrong('the limit is not taken on');

  const roots = Object.entries(statedIn(given, result).roots);
  const points = stated
    .map((point) => (path && !given.limit ? withSmallT(given, point) : point))
    .flatMap((point) => branchesOf(given, point))
    .filter((point) => roots.every(([name, value]) => hasValue(given, point, name, value)));
  if (roots.length > 0 && points.length === 0) return wrong('no root in its range has the value in');

  const statement = onPath(given, result);
  // On a path, the two sides may differ by less than the coarse digits.
  if (points.some((point) => judge(statement, point) === 'fails') && (!path || given.limit))
    return checkSides(given, result, points);
  const findings = points.map((point) => judge(statement, point, 'fine'));
  if (findings.includes('fails')) return checkSides(given, result, points);
  if (findings.includes('unknown')) return [{ kind: 'unchecked', detail: `the counterexample ${place}` }];
  return wrong(findings.includes('holds') ? 'the claim holds at' : 'outside the domain:');
}

/** A false equation fails nearly anywhere, so only its sides show that a spectrum and its root were the ones used. */
function checkSides(given: Case, { counterexample }: Result, points: readonly Point[]): Problem[] {
  if (!given.theory || given.limit || !counterexample?.exact || counterexample.path) return [];
  const { expected, actual } = counterexample.exact;
  const [left, , right] = splitRelation(given.claim);
  if (points.some((point) => hasValue(given, point, left, expected) && hasValue(given, point, right, actual)))
    return [];
  return [{ kind: 'counterexample', detail: `its sides are not ${expected} and ${actual}` }];
}
