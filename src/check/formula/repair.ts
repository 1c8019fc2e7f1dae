// The search for a small edit that turns a refuted formula into one that can be proved.

import { Fraction } from 'fraction.js';
import { integer, multiply, rational, subtract } from '../../expression/build.js';
import { print } from '../../expression/print.js';
import { type Expr, mapChildren, nodes } from '../../expression/tree.js';
import { attempt } from '../../prover/budget.js';
import { isMoving, type Point } from '../../prover/point.js';
import { type Comparison, type Statement } from '../../prover/statement.js';
import { onSpectrum } from '../../theory/spectra.js';
import { edits } from './edits.js';
import { judge } from './judge.js';
import { type Piece, readable } from './read.js';
import { printComparison, saysNothing } from './relations.js';
import { type Sampling, settle, type Settled } from './settle.js';

const BUDGET = 4_000_000;
const MAX_EDITS = 600;

/** Gives a value to each parameter that an edit may bring in. */
function completed(point: Point, { ranges, tie }: Statement): Point {
  const values = new Map(point);
  [...ranges.keys()].forEach((name, index) => values.set(name, point.get(name) ?? integer(index + 2)));
  const whole = tie && values.get(tie.whole);
  if (!tie || point.has(tie.part) || !whole) return values;
  const other = isMoving(whole) ? integer(0) : multiply(whole, rational(new Fraction(1, 3)));
  return values.set(tie.other, other).set(tie.part, subtract(whole, other));
}

/** The comparison with one occurrence of a symbol doubled. */
function doubled(claim: Comparison, occurrence: Expr): Comparison {
  const visit = (node: Expr): Expr =>
    node === occurrence ? multiply(integer(2), node) : mapChildren(node, visit);
  return { ...claim, left: visit(claim.left), right: visit(claim.right) };
}

const symbolsIn = ({ left, right }: Comparison): Expr[] =>
  [left, right].flatMap(nodes).filter(({ kind }) => kind === 'symbol');

/** Parts such as a/a, a - a, a = a and at(…, a=a), which hold whatever a is. */
function cancellationsIn({ left, right }: Comparison): number {
  const cancels = (node: Expr): boolean =>
    node.kind === 'call'
      ? Object.entries(node.keywords ?? {}).some(([name, value]) => print(value) === name)
      : node.kind === 'binary' &&
        ['subtract', 'divide'].includes(node.operator) &&
        print(node.left) === print(node.right);
  return nodes(subtract(left, right)).filter(cancels).length;
}

/** The first small edit that can be proved, and that still says something of what the claim was about. */
export function suggestion(
  piece: Piece,
  { point, unshrunk, multiplicities }: Settled & { status: 'refuted' },
  sampling: Sampling,
): string | undefined {
  const tried = new Set([piece.claim, ...piece.assume].map(printComparison));
  const mayHold = (statement: Statement, point: Point): boolean => {
    const instance = multiplicities ? onSpectrum(statement, multiplicities) : statement;
    return judge({ ...instance, conditions: [] }, completed(point, instance)) === 'holds';
  };
  const isProved = (claim: Comparison): boolean => {
    const statement = readable({ ...piece, claim });
    if (!statement || ![point, unshrunk].every((failure) => mayHold(statement, failure))) return false;
    const settled = settle(statement, { ...sampling, search: 0 });
    return settled.status === 'proved' && !settled.isOutside;
  };
  const repairs = (claim: Comparison): boolean => {
    const text = printComparison(claim);
    if (tried.has(text) || saysNothing(claim) || cancellationsIn(claim) > cancellationsIn(piece.claim))
      return false;
    tried.add(text);
    const [before, after] = [piece.claim, claim].map(symbolsIn);
    if ((after.length === 0 && before.length > 0) || !isProved(claim)) return false;
    if (claim.comparator !== '=' || after.length === 0) return true;
    // An equation in which no value makes a difference, such as sign(mu) = 1, holds only by the ranges.
    const added = after.filter((each) => !before.includes(each));
    const suspects = added.length > 0 ? added : claim.left === piece.claim.left ? [] : after;
    return suspects.length === 0 || suspects.some((each) => !isProved(doubled(claim, each)));
  };
  // Nearly any edit makes two sides unequal.
  if (piece.claim.comparator === '!=') return undefined;
  const found = attempt(BUDGET, () => {
    for (const claim of edits(piece)) {
      if (tried.size > MAX_EDITS) break;
      if (repairs(claim)) return printComparison(claim);
    }
    return undefined;
  });
  return found ?? undefined;
}
