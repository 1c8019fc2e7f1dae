// A slow function, such as a logarithm, can fail only far beyond any random point. So each coordinate is also run to
// both ends of its range.

import { divide, integer, power, symbol } from '../../expression/build.js';
import type { Expr } from '../../expression/tree.js';
import { type Cell, VANISHING } from '../../prover/cell.js';
import type { Point } from '../../prover/point.js';
import type { Statement } from '../../prover/statement.js';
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

/** A path on which the claim fails, and on which an equation of the cell has a root beyond all those that are sought. */
export function pastAFarRoot(statement: Statement, { equations = [], ...cell }: Cell): Point | undefined {
  if (statement.limit) return undefined;
  const names = coordinatesOf(cell);
  const others = statement.conditions.filter((each) => !equations.includes(each));
  for (const [equation, moved] of equations.flatMap((each) => names.map((name) => [each, name] as const))) {
    for (const direction of DIRECTIONS) {
      const at = (size: Expr): Point =>
        pointAt(cell, new Map(names.map((name) => [name, name === moved ? direction(size) : integer(1)])));
      const [last, path] = [LAST_SOUGHT, GROWING].map(at);
      const above = { ...equation, comparator: '>' } as const;
      const readings = [compareNumerically(above, last), compareEventually(above, path)];
      if (!readings.includes('holds') || !readings.includes('fails')) continue;
      if (judge({ ...statement, conditions: others }, path) === 'fails') return path;
    }
  }
  return undefined;
}
