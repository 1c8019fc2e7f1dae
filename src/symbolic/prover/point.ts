import { negate, symbol } from '../../expression/build.js';
import { type Expr, symbolsOf } from '../../expression/tree.js';
import { attempt } from './budget.js';
import { cellOf, NoValue, VANISHING } from './cell.js';
import { limitOf } from './limits.js';
import { explore, type Region } from './region.js';
import { infinity } from './statement.js';
import { writeNumber } from './write.js';

/** An exact value for each parameter. Under a limit, those that move hold the vanishing coordinate. */
export type Point = ReadonlyMap<string, Expr>;

const BUDGET = 300_000;

export const isMoving = (value: Expr): boolean => symbolsOf(value).has(VANISHING);

/** Exact arithmetic at one point. Null if the work is not algebraic, or too long. */
export function exactly<T>(point: Point, work: (region: Region) => T): T | NoValue | null {
  return attempt(BUDGET, () => [...explore([cellOf(point)], work)][0][1]);
}

/** The value of a tree or, where the point moves, its limit, in lowest terms. */
export function exactValue(tree: Expr, point: Point): Expr | null {
  if (infinity(tree)) return tree;
  const found = exactly(point, (region) => {
    const value = limitOf(region, region.value(tree));
    if (typeof value === 'number') return value > 0 ? symbol('inf') : negate(symbol('inf'));
    return writeNumber(region.field, value);
  });
  return found instanceof NoValue ? null : found;
}
