// Paths on which a parameter that is tied to a limit moves faster or slower than the one that leads.

import { Fraction } from 'fraction.js';
import { add, apply, divide, integer, multiply, power, rational, symbol } from '../../expression/build.js';
import type { Expr } from '../../expression/tree.js';
import { type Cell, isTied, reparametrise, VANISHING } from '../../prover/cell.js';
import { withFollowers } from '../../prover/charts.js';
import type { Point } from '../../prover/point.js';
import type { Statement } from '../../prover/statement.js';
import { meetsConditions } from './judge.js';
import { centreOf, coordinatesOf } from './points.js';

const t = symbol(VANISHING);
const powers = (exponents: readonly string[]): Expr[] =>
  exponents.map((each) => power(t, rational(new Fraction(each))));
const exp = (tree: Expr): Expr => apply('exp', tree);
const log = (tree: Expr): Expr => apply('log', add(integer(1), tree));
const large = divide(integer(1), t);

/** A formula may fail at one rate alone, as x^4*y*exp(-x^4*y) does. */
const HALVES = Array.from({ length: 17 }, (_, index) => `${index + 3}/2`);
const POWER_RATES = powers(['1', '3', '1/2', '1/3']);
/** The plainest first. The later ones outrun every power, and every exponential of one, or lag behind them. */
const EXTREME_RATES = [
  ...powers(['10', '1/10', ...HALVES]),
  exp(large),
  log(large),
  exp(exp(large)),
  exp(exp(exp(large))),
  log(log(large)),
];

/** The cell again, with one tied coordinate, and then all of them, growing or falling at each rate. */
function atRates(cell: Cell, rates: readonly Expr[]): Cell[] {
  const tied = coordinatesOf(cell).filter(isTied);
  const groups = [...tied.map((name) => [name]), ...(tied.length > 1 ? [tied] : [])];
  return groups.flatMap((names) =>
    rates.flatMap((rate) =>
      [multiply, divide].map((scale) =>
        reparametrise(cell, new Map(names.map((name) => [name, scale(symbol(name), rate)]))),
      ),
    ),
  );
}

export const atPowerRates = (cell: Cell): Cell[] => atRates(cell, POWER_RATES);
export const atExtremeRates = (cell: Cell): Cell[] => atRates(cell, EXTREME_RATES);

const EXPONENTS = ['-10', '-3', '-1', '0', '1', '3', '10'].map((text) => new Fraction(text));
const HALVINGS = 9;

/**
 * Two bounds may leave only a narrow window of powers, as in x < y < x^1.1. Bisection on the exponent gives paths ever
 * nearer to its edges.
 */
export function* towardsEdges(cell: Cell, admits: (path: Point) => boolean): Generator<Point> {
  for (const name of coordinatesOf(cell).filter(isTied)) {
    const pathAt = (exponent: Fraction): Point =>
      centreOf(reparametrise(cell, new Map([[name, multiply(symbol(name), power(t, rational(exponent)))]])));
    const admitted = EXPONENTS.map((exponent) => admits(pathAt(exponent)));
    for (let index = 1; index < EXPONENTS.length; index++) {
      if (admitted[index - 1] === admitted[index]) continue;
      let inside = EXPONENTS[admitted[index] ? index : index - 1];
      let outside = EXPONENTS[admitted[index] ? index - 1 : index];
      for (let step = 0; step < HALVINGS; step++) {
        const middle = inside.add(outside).div(2);
        const path = pathAt(middle);
        if (!admits(path)) outside = middle;
        else {
          inside = middle;
          yield path;
        }
      }
    }
  }
}

const STARTS = ['1', '-1', '0', '2', '-2', '1/2', '-1/2', '3', '-3'].map((text) => new Fraction(text));
/** A strict bound at one of those powers admits it only with a constant. */
const CONSTANTS = ['1', '2', '1/2'].map((text) => rational(new Fraction(text)));
/** An open end of the window is taken to be this far from the first power found. */
const WIDEST = 4;
/** More than ten, so that a failure on a tenth of the window is hit. */
const STEPS = 12;

/** Each tied parameter at evenly spaced powers, across the window of those that the conditions admit. */
export function* acrossTheWindow(statement: Statement, cell: Cell): Generator<Point> {
  const centre = centreOf(cell);
  for (const name of [...(statement.limit?.tied ?? [])].filter((each) => centre.has(each))) {
    const pathAt = (exponent: Fraction, constant = CONSTANTS[0]): Point =>
      withFollowers(centre, statement, name, multiply(constant, power(t, rational(exponent))));
    const start = STARTS.find((exponent) =>
      CONSTANTS.some((constant) => meetsConditions(statement, pathAt(exponent, constant))),
    );
    if (!start) continue;
    const [low, high] = [-WIDEST, WIDEST].map((reach) => {
      let edge = start;
      for (let step = 0; step < HALVINGS; step++) {
        const further = edge.add(new Fraction(reach, 2 ** step));
        if (meetsConditions(statement, pathAt(further))) edge = further;
        if (step === 0 && edge === further) break;
      }
      return edge;
    });
    for (let step = 0; step <= STEPS && high.gt(low); step++)
      yield pathAt(low.add(high.sub(low).mul(step).div(STEPS)).simplify(0.002));
  }
}
