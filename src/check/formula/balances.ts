// Dominant balance. A limit may fail at one rate alone of a parameter that is tied to it, as n·y/(1 + n·y)² does at
// y = 1/n. At such a rate two terms of a sum are of one size, or a term is of size 1.

import { Fraction } from 'fraction.js';
import {
  add,
  apply,
  divide,
  integer,
  multiply,
  power,
  rational,
  subtract,
  symbol,
} from '../../expression/build.js';
import { evaluate } from '../../expression/evaluate.js';
import { print } from '../../expression/print.js';
import { children, type Expr, nodes, substitute, symbolsOf } from '../../expression/tree.js';
import { type Cell, VANISHING } from '../../prover/cell.js';
import { withFollowers } from '../../prover/charts.js';
import { isRational, solveLinear } from '../../prover/invert.js';
import { isMoving, type Point, simplified } from '../../prover/point.js';
import { gapOf, type Statement } from '../../prover/statement.js';
import { movesWith } from '../../prover/ties.js';
import { centreOf } from './points.js';

const MOST_RATES = 12;
const MOST_OF_A_PAIR = 4;
const MOST_MONOMIALS = 6;
const MOST_NODES = 60;
const ONE = integer(1);
/** No symbol of a formula can start with `#`. */
const SIZE = '#size';

const TINY = apply('exp', divide(integer(-1), symbol(VANISHING)));
/** Terms may cancel where they are equal, a parameter may be negative, and a pole or a logarithm shows only very close by. */
const SIZES = [ONE, integer(2), integer(-1), TINY, add(ONE, TINY)];
/** For terms that balance in a way that is not seen here, as in log(y) + log(n). */
const PLAIN_RATES = [1, -1].map((exponent) => power(symbol(VANISHING), integer(exponent)));

/** A term as factor·base^exponent, where only the base holds the parameter. One without it has no base. */
interface Monomial {
  readonly factor: Expr;
  readonly base?: Expr;
  readonly exponent: number;
}

/** What a tree may be close to: a sum to any of its terms, and a function such as sin(u) or log(1 + u) to its argument. */
function monomialsOf(tree: Expr, name: string): Monomial[] {
  const of = (part: Expr): Monomial[] => monomialsOf(part, name);
  if (!symbolsOf(tree).has(name)) return [{ factor: tree, exponent: 0 }];
  if (tree.kind === 'negate') return of(tree.operand);
  if (isExponential(tree)) return [{ factor: ONE, base: tree, exponent: 1 }, ...of(tree.operand)];
  if (tree.kind === 'function')
    return of(tree.operand).map((term) => raised(term, tree.name === 'sqrt' ? 1 / 2 : 1));
  const whole = { factor: ONE, base: tree, exponent: 1 };
  if (tree.kind !== 'binary') return [whole];
  if (tree.operator === 'power')
    return symbolsOf(tree.right).size > 0
      ? []
      : of(tree.left).map((term) => raised(term, evaluate(tree.right)));
  if (isSum(tree)) return [...[tree.left, tree.right].flatMap(of), whole].slice(-MOST_MONOMIALS);
  const rights = of(tree.right).map((term) => raised(term, tree.operator === 'divide' ? -1 : 1));
  return of(tree.left)
    .flatMap((left) => rights.flatMap((right) => product(left, right)))
    .slice(0, MOST_MONOMIALS);
}

const isExponential = (tree: Expr): tree is Expr & { kind: 'function'; name: 'exp' } =>
  tree.kind === 'function' && tree.name === 'exp';

const toPower = (tree: Expr, exponent: number): Expr =>
  exponent === 1 || tree === ONE ? tree : power(apply('abs', tree), rational(new Fraction(exponent)));

const raised = (term: Monomial, by: number): Monomial => ({
  ...term,
  factor: toPower(term.factor, by),
  exponent: term.exponent * by,
});

function product(a: Monomial, b: Monomial): Monomial[] {
  if (a.base && b.base && print(a.base) !== print(b.base)) return [];
  return [
    { factor: multiply(a.factor, b.factor), base: a.base ?? b.base, exponent: a.exponent + b.exponent },
  ];
}

const isSum = (tree: Expr): boolean =>
  tree.kind === 'binary' && ['add', 'subtract', 'min', 'max'].includes(tree.operator);

const termsOf = (tree: Expr): Expr[] => (isSum(tree) ? children(tree).flatMap(termsOf) : [tree]);

/** The ratios that are 1 where something balances. */
function ratiosIn(node: Expr): Expr[] {
  if (node.kind === 'function') return [node.operand];
  if (node.kind === 'binary' && node.operator === 'power' && symbolsOf(node.right).size > 0)
    return [node.right, ...termsOf(node.left).map((term) => multiply(term, node.right))];
  const terms = isSum(node) ? termsOf(node) : [];
  return terms.flatMap((term, index) => [term, ...terms.slice(0, index).map((other) => divide(term, other))]);
}

/** The value of a parameter, in terms of the others, at which a term is 1. `#size` stands for a constant factor. */
function valueAt({ factor, base, exponent }: Monomial, name: string): Expr[] {
  if (!base || !exponent) return [];
  const size = multiply(symbol(SIZE), toPower(factor, -1 / exponent));
  const [inner, value] = isExponential(base) ? [base.operand, apply('log', size)] : [base, size];
  if (!nodes(inner).every(isRational)) return [];
  const inverse = inner.kind === 'symbol' ? symbol(SIZE) : solveLinear(subtract(inner, symbol(SIZE)), name);
  return inverse ? [substitute(inverse, new Map([[SIZE, value]]))] : [];
}

/** A path with one tied parameter moved to each of its rates, times each of some constants. */
function moved(
  statement: Statement,
  path: Point,
  name: string,
  rates: readonly Expr[],
  sizes: readonly Expr[],
): Point[] {
  const values = sizes
    .flatMap((size) => rates.map((rate) => substitute(rate, new Map([...path, [SIZE, size]]))))
    .filter(isMoving)
    .map((value) => simplified(value));
  return [...new Map(values.map((value) => [print(value), value])).values()]
    .slice(0, MOST_RATES * sizes.length)
    .map((value) => withFollowers(path, statement, name, value));
}

/** The centre of a cell, with one tied parameter and then two moved to the rates at which the claim's terms balance. */
export function* balancedPaths(statement: Statement, cell: Cell): Generator<Point> {
  const { claim, limit, tie } = statement;
  if (!limit?.tied) return;
  const centre = centreOf(cell);
  const gap = substitute(gapOf(claim), limit.followers);
  const ratios = nodes(gap)
    .flatMap(ratiosIn)
    .filter((ratio) => nodes(ratio).length < MOST_NODES)
    .toSorted((a, b) => nodes(a).length - nodes(b).length);
  const tied = new Set([...limit.tied].flatMap((name) => movesWith(tie, name)));
  const rates = [...tied]
    .filter((name) => symbolsOf(gap).has(name))
    .map((name) => {
      const own = ratios.flatMap((ratio) => monomialsOf(ratio, name)).flatMap((term) => valueAt(term, name));
      return [
        name,
        [...new Map([...own, ...PLAIN_RATES].map((rate) => [print(rate), rate])).values()],
      ] as const;
    });
  for (const [name, own] of rates) yield* moved(statement, centre, name, own, SIZES);
  for (const [index, [name, own]] of rates.entries())
    for (const path of moved(statement, centre, name, own, [ONE]).slice(0, MOST_OF_A_PAIR))
      for (const [other, its] of rates.slice(0, index))
        yield* moved(statement, path, other, its, [ONE]).slice(0, MOST_OF_A_PAIR);
}
