// A slow function, such as a logarithm, can fail only far beyond any random point. So each coordinate is also run to
// both ends of its range.

import { divide, integer, power, symbol } from '../../expression/build.js';
import { type Expr, nodes } from '../../expression/tree.js';
import { type Cell, VANISHING } from '../../prover/cell.js';
import type { Point } from '../../prover/point.js';
import { type Comparison, gapOf, type Statement } from '../../prover/statement.js';
import { compareEventually } from './asymptotically.js';
import { judge } from './judge.js';
import { compareNumerically } from './numerically.js';
import { coordinatesOf, pointAt } from './points.js';

const DECADES = [20, 100, 500, 1000, 100_000, 100_000_000];
const DIRECTIONS = [(x: Expr): Expr => x, (x: Expr): Expr => divide(integer(1), x)];
const GROWING = divide(integer(1), symbol(VANISHING));

/** A point far out at which the statement fails or, if no such number can be written, the path on which it comes to. */
export function extremeFailure(statement: Statement, cell: Cell): Point | undefined {
  if (statement.limit || cell.equations?.length) return undefined;
  const names = coordinatesOf(cell);
  const running = [...names.map((name) => [name]), ...(names.length > 1 ? [names] : [])];
  for (const moved of running) {
    for (const direction of DIRECTIONS) {
      const at = (size: Expr): Point =>
        pointAt(
          cell,
          new Map(
            names.map((name, index) => [name, moved.includes(name) ? direction(size) : integer(index + 2)]),
          ),
        );
      const path = at(GROWING);
      if (compareEventually(statement.claim, path) === 'holds') continue;
      const far = DECADES.map((decades) => at(power(integer(10), integer(decades))));
      const found = [...far, path].find((point) => judge(statement, point) === 'fails');
      if (found) return found;
    }
  }
  return undefined;
}

/** Roots are sought only this far from 1. */
const LAST_SOUGHT = power(integer(10), integer(300));

const oscillates = (condition: Comparison): boolean =>
  nodes(gapOf(condition)).some(
    (node) => node.kind === 'function' && ['sin', 'cos', 'tan'].includes(node.name),
  );

/** Whether a condition may be met beyond the last point that is searched, though it is not met throughout. */
function mayBeMetPast(condition: Comparison, last: Point, path: Point): boolean {
  const above = { ...condition, comparator: '>' } as const;
  const eventual = compareEventually(above, path);
  if (eventual === 'unknown') return oscillates(condition);
  const readings = [compareNumerically(above, last), eventual];
  return condition.comparator === '=' && readings.includes('holds') && readings.includes('fails');
}

/** A path on which the claim fails, and on which the conditions may be met at points too far out to be found. */
export function pastTheSearch(statement: Statement, { equations, ...cell }: Cell): Point | undefined {
  if (statement.limit || !(cell.isDoubtful || equations?.length)) return undefined;
  const names = coordinatesOf(cell);
  for (const moved of names) {
    for (const direction of DIRECTIONS) {
      const at = (size: Expr): Point =>
        pointAt(cell, new Map(names.map((name) => [name, name === moved ? direction(size) : integer(1)])));
      const [last, path] = [LAST_SOUGHT, GROWING].map(at);
      const conditions = statement.conditions.filter((each) => !mayBeMetPast(each, last, path));
      if (
        conditions.length < statement.conditions.length &&
        judge({ ...statement, conditions }, path) === 'fails'
      )
        return path;
    }
  }
  return undefined;
}
