// An assumption that the algebra cannot solve may admit a narrow window, or a curve on which its gap only touches 0.
// Random points miss both. They lie at the zeros of that gap and of its slope.

import { abs } from '../../arithmetic/interval.js';
import { integer } from '../../expression/build.js';
import { print } from '../../expression/print.js';
import { children, type Expr, mapChildren, nodes, substitute, symbolsOf } from '../../expression/tree.js';
import { domainCells, withValue } from '../../prover/charts.js';
import { isMoving } from '../../prover/point.js';
import { accepts, type Comparison, gapOf, mapSides, type Statement } from '../../prover/statement.js';
import { type Crossing, crossings } from './crossings.js';
import { conditionsAt, judge } from './judge.js';
import { compareNumerically, encloseAt } from './numerically.js';
import { boundariesOf, centreOf } from './points.js';
import { mirrored } from './relations.js';
import type { Tally } from './tally.js';

const ALGEBRAIC = ['sqrt', 'abs', 'sign', 'step', 'relu'];
const MOST_ZEROS = 12;
const MOST_CROSSINGS = 36;
const MOST_PARTS = 6;
const DIGITS = 120;
/** A crossing is known to 40 digits and the points beside it are 1e-12 away, so a zero shrinks a gap by more than this. */
const TOUCH = 1e-20;

function isTranscendental(node: Expr): boolean {
  if (node.kind === 'function') return !ALGEBRAIC.includes(node.name) && symbolsOf(node).size > 0;
  return node.kind === 'binary' && node.operator === 'power' && symbolsOf(node.right).size > 0;
}

function seemsTight(comparison: Comparison, { at, beside }: Crossing): boolean {
  const [there, ...near] = [at, ...beside].map((point) => encloseAt(gapOf(comparison), point, DIGITS));
  return (
    accepts(comparison, 0) && near.every((gap) => gap && there && abs(there).high.lt(abs(gap).low.mul(TOUCH)))
  );
}

/** No fraction lies there, so this is a doubt and never a counterexample. */
const seemsToFail = ({ claim, conditions }: Statement, crossing: Crossing): boolean =>
  [crossing.at, ...crossing.beside].every((point) => compareNumerically(claim, point) === 'fails') &&
  !seemsTight(claim, crossing) &&
  conditions.every((each) => conditionsAt({ conditions: [each] }, crossing.at) || seemsTight(each, crossing));

/** The crossings of one comparison, whatever the others say. */
function* crossingsOf({ left, right }: Comparison, statement: Statement): Generator<Crossing> {
  const [interior] = domainCells(statement, 'plain');
  const alone = {
    ...statement,
    claim: { left, comparator: '>=', right },
    conditions: [],
    limit: undefined,
  } as const;
  let count = 0;
  for (const crossing of crossings(alone, interior, false, MOST_ZEROS)) {
    yield crossing;
    if (++count >= MOST_CROSSINGS) return;
  }
}

const withZero = (tree: Expr, text: string): Expr =>
  print(tree) === text ? integer(0) : mapChildren(tree, (child) => withZero(child, text));

const CLOSED = { '=': '=', '!=': '!=', '<': '<=', '<=': '<=', '>': '>=', '>=': '>=' } as const;
const closed = (comparison: Comparison): Comparison => ({
  ...comparison,
  comparator: CLOSED[comparison.comparator],
});

/** A parameter at each number that bounds it. A gap may vanish there and not change sign, as acos(y) does at 1. */
function endsOf(statement: Statement): Crossing[] {
  const centre = centreOf(domainCells(statement, 'plain')[0]);
  return statement.conditions
    .flatMap((each) => [each, mirrored(each)])
    .flatMap(({ left, right }) => {
      if (left.kind !== 'symbol' || symbolsOf(right).size > 0 || print(right) === '0') return [];
      return [{ at: withValue(centre, statement.tie, left.name, right), beside: [], around: [] }];
    });
}

/** Under |f(x)| < 1/n, as n grows, x may tend to any zero of f, even from one side alone or at the end of its range. */
function seekFixedZeros(statement: Statement, tally: Tally): void {
  const [{ values }] = domainCells(statement, 'plain');
  const moves = (tree: Expr): boolean => isMoving(substitute(tree, values));
  const fixedIn = (tree: Expr): Expr[] => (moves(tree) ? children(tree).flatMap(fixedIn) : [tree]);
  const gaps = statement.conditions.map(gapOf).filter(moves);
  const parts = [...new Set([...gaps.flatMap(fixedIn), ...boundariesOf(gaps)])].filter(
    (part) => part.kind !== 'symbol' && symbolsOf(part).size > 0 && !moves(part),
  );
  for (const part of parts.slice(0, MOST_PARTS)) {
    const zero = { left: part, comparator: '=', right: integer(0) } as const;
    const [claim, ...conditions] = [statement.claim, ...statement.conditions].map((each) =>
      mapSides(each, (side) => withZero(side, print(part))),
    );
    for (const crossing of [...crossingsOf(zero, statement), ...endsOf(statement)]) {
      const { at, beside } = crossing;
      const isZero =
        (beside.length > 0 && seemsTight(zero, crossing)) ||
        conditionsAt({ conditions: [zero] }, at) !== false;
      const isNear = (condition: Comparison): boolean =>
        [at, ...beside].some((point) => conditionsAt({ conditions: [closed(condition)] }, point) !== false);
      if (
        !isZero ||
        !conditions.every(isNear) ||
        judge({ ...statement, claim, conditions: [] }, at) !== 'fails'
      )
        continue;
      tally.nearlyAdmitted = at;
      return;
    }
  }
}

export function seekThinParts(statement: Statement, tally: Tally): void {
  const { limit, roots = [] } = statement;
  if (limit) return limit.tied && roots.length === 0 ? seekFixedZeros(statement, tally) : undefined;
  for (const condition of statement.conditions.filter((each) => nodes(gapOf(each)).some(isTranscendental))) {
    for (const crossing of crossingsOf(condition, statement)) {
      if (tally.fails([crossing.at, ...crossing.beside])) return;
      if (!tally.nearlyAdmitted && seemsToFail(statement, crossing)) tally.nearlyAdmitted = crossing.at;
    }
  }
}
