import { Fraction } from 'fraction.js';
import { add, rational } from '../../expression/build.js';
import { evaluate } from '../../expression/evaluate.js';
import { print } from '../../expression/print.js';
import { type Expr, nodes } from '../../expression/tree.js';
import { exactValue, isMoving, type Point } from '../../symbolic/prover/point.js';
import type { Statement } from '../../symbolic/prover/statement.js';
import { judge } from './judge.js';

const SIMPLEST = ['0', '1', '2', '1/2', '-1', '3', '1/3', '4', '1/4', '10', '1/10'];
const ROUNDINGS = [1, 2, 3, 5, 8, 12];
const ROUNDS = 2;

function decimal(text: string): Expr {
  const [digits, exponent] = text.split('e');
  return rational(new Fraction(10).pow(Number(exponent)).mul(digits));
}

/** Values that are simpler than this one, the simplest first. */
function simpler(value: Expr): Expr[] {
  const rank = SIMPLEST.indexOf(print(value));
  const small = SIMPLEST.slice(0, rank < 0 ? undefined : rank).map((text) => rational(new Fraction(text)));
  const size = evaluate(value);
  if (rank >= 0 || !Number.isFinite(size) || size === 0) return small;
  const decade = `${Math.sign(size)}e${Math.round(Math.log10(Math.abs(size)))}`;
  const rounded = [decade, ...ROUNDINGS.map((digits) => size.toExponential(digits - 1))].map(decimal);
  const digits = (tree: Expr): number => print(tree).replace(/0+(?=\/|$)/g, '').length;
  return [...small, ...rounded.filter((each) => digits(each) < digits(value))];
}

function withValue(point: Point, name: string, value: Expr): Point {
  const changed = new Map(point).set(name, value);
  const [ridge, tail] = [changed.get('lambda'), changed.get('kernel_tail')];
  if (!ridge || !tail) return changed;
  const whole = add(ridge, tail);
  return changed.set('lambda_tilde', isMoving(whole) ? whole : (exactValue(whole, new Map()) ?? whole));
}

/** Neither side is a radical, or infinite. */
function hasRationalSides({ claim }: Statement, point: Point): boolean {
  const isRational = (value: Expr | null): boolean =>
    value !== null && nodes(value).every(({ kind }) => kind !== 'function' && kind !== 'symbol');
  return [claim.left, claim.right].every((side) => isRational(exactValue(side, point)));
}

/** Simplifies one parameter at a time while the claim still fails, and while its sides stay rational if they are. */
export function shrink(statement: Statement, start: Point): Point {
  let point = start;
  const derived = start.has('lambda') ? ['lambda_tilde'] : [];
  // With λ̃ on the move, λ follows it and the kernel's tail.
  if (statement.limit?.parameter === 'lambda_tilde') derived.push('kernel_tail');
  const keepsRational = hasRationalSides(statement, start);
  const stillFails = (candidate: Point): boolean =>
    judge(statement, candidate) === 'fails' && (!keepsRational || hasRationalSides(statement, candidate));
  for (let round = 0; round < ROUNDS; round++) {
    const before = point;
    for (const [name, value] of before) {
      if (isMoving(value) || derived.includes(name)) continue;
      point =
        simpler(value)
          .map((each) => withValue(point, name, each))
          .find(stillFails) ?? point;
    }
    if (point === before) break;
  }
  return point;
}
