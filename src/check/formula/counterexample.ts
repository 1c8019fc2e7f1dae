// A failing point, as a reader is shown it.

import { integer, symbol } from '../../expression/build.js';
import { print } from '../../expression/print.js';
import { type Expr, nodes, substitute } from '../../expression/tree.js';
import { enclose, isEnclosed, toNumber } from '../../arithmetic/enclose.js';
import { VANISHING } from '../../prover/cell.js';
import { exactValue, isMoving, type Point, simplified } from '../../prover/point.js';
import { infinity, type Statement } from '../../prover/statement.js';
import { movesWith } from '../../prover/ties.js';
import { type Counterexample, pathVariable } from '../verdict.js';
import { limitAt } from './asymptotically.js';

const DIGITS = 200;
const LONGEST_FORM = 40;

const isExact = (tree: Expr | null): tree is Expr => tree !== null && !nodes(tree).some(isEnclosed);

/** A tree's value at a point, or its limit on a path: a number, or its digits as text where no double comes near it. */
export function valueAt(tree: Expr, point: Point): number | string {
  const there = exactValue(tree, point) ?? substitute(tree, point);
  if (infinity(there)) return infinity(there) * Infinity;
  if (isMoving(there)) return limitAt(there, new Map()) ?? 'unknown';
  const value = enclose(there, new Map(), DIGITS);
  if (!value) return 'unknown';
  const nearest = toNumber(value);
  const isLost = !Number.isFinite(nearest) || (nearest === 0 && (value.low.gt(0) || value.high.lt(0)));
  if (isLost) return value.low.toPrecision(15);
  return value.low.lte(0) && value.high.gte(0) ? 0 : nearest;
}

/** Exactly if that is short, and otherwise to six digits. */
export function valueText(tree: Expr, point: Point): string | undefined {
  const exact = exactValue(tree, point);
  if (isExact(exact) && print(exact).length <= LONGEST_FORM) return print(exact);
  const value = valueAt(tree, point);
  if (value === 'unknown') return undefined;
  return typeof value === 'number' ? String(Number(value.toPrecision(6))) : value;
}

/** Nothing where only a limit's own parameter moves, since the limit says how. */
function pathOf({ limit, tie }: Statement, point: Point): Record<string, string> | undefined {
  const moving = [...point].filter(([, value]) => isMoving(value));
  const own = limit ? movesWith(tie, limit.parameter) : [];
  if (moving.every(([name]) => own.includes(name))) return undefined;
  const t = new Map([[VANISHING, symbol(pathVariable([...point.keys()]))]]);
  return Object.fromEntries(moving.map(([name, value]) => [name, print(substitute(simplified(value), t))]));
}

/** The values that stay fixed, with the elements of each sequence in one list. */
function inputsOf<T>(
  { multiplicities = [] }: Statement,
  point: Point,
  show: (value: Expr) => T,
): [string, T | T[]][] {
  const inputs = new Map<string, T | T[]>();
  const lists = new Map<string, T[]>();
  for (const [name, value] of point) {
    if (isMoving(value)) continue;
    const sequence = /^(\w+)\[\d+\]$/.exec(name)?.[1];
    if (sequence !== undefined) lists.set(sequence, [...(lists.get(sequence) ?? []), show(value)]);
    const key = sequence === undefined ? name : point.has(sequence) ? `${sequence}[i]` : sequence;
    inputs.set(key, lists.get(sequence ?? '') ?? show(value));
  }
  if (multiplicities.some((count) => count > 1) || (multiplicities.length > 0 && lists.size === 0))
    inputs.set(
      'multiplicity',
      multiplicities.map((count) => show(integer(count))),
    );
  return [...inputs];
}

const listed = ([name, value]: [string, string | string[]]): [string, string] => [
  name,
  typeof value === 'string' ? value : `[${value.join(', ')}]`,
];

export function pointText(statement: Statement, point: Point): string {
  const fixed = inputsOf(statement, point, (value) => valueText(value, new Map()) ?? 'unknown').map(listed);
  const path = Object.entries(pathOf(statement, point) ?? {});
  return (
    [...fixed, ...path].map((pair) => pair.join(' = ')).join(', ') +
    (path.length > 0 ? `, as ${pathVariable([...point.keys()])} -> 0` : '')
  );
}

export function counterexampleAt(statement: Statement, point: Point): Counterexample {
  const { claim } = statement;
  const [left, right] = [claim.left, claim.right].map((side) => exactValue(side, point));
  const inputs = Object.fromEntries(inputsOf(statement, point, print).map(listed));
  const path = pathOf(statement, point);
  const isAllExact = isExact(left) && isExact(right) && [...point.values()].every(isExact);
  return {
    inputs: Object.fromEntries(inputsOf(statement, point, (value) => valueAt(value, point))),
    ...(path && { path }),
    expected: valueAt(claim.left, point),
    actual: valueAt(claim.right, point),
    ...(isAllExact && { exact: { inputs, expected: print(left), actual: print(right) } }),
  };
}
