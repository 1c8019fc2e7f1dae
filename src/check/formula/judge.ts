import { print } from '../../expression/print.js';
import { type Expr, nodes } from '../../expression/tree.js';
import { type Interval, toNumber } from '../../symbolic/enclose.js';
import { abs } from '../../symbolic/interval.js';
import { NoValue } from '../../symbolic/prover/cell.js';
import { exactly, exactValue, isMoving, type Point } from '../../symbolic/prover/point.js';
import {
  accepts,
  claimHolds,
  gapOf,
  infinity,
  isTrue,
  type Comparison,
  type Statement,
} from '../../symbolic/prover/statement.js';
import type { Counterexample } from '../verdict.js';
import type { Crossing } from './crossings.js';
import {
  compareLimitNumerically,
  compareNumerically,
  encloseAt,
  type Reading,
  trend,
} from './numerically.js';

/** What a statement comes to at one point. `excluded`: the point is not known to meet the conditions. */
export type Finding = Reading | 'excluded' | 'pole';

const DIGITS = 200;
/** Numerical evidence against a limit counts only where the parameters are within this factor of 1. */
const MODERATE = 100;
/** Nor where the formula holds a number beyond this factor of 1, which could delay the limit past the last step. */
const MODERATE_NUMBER = 1e20;
/** A crossing is known to 40 digits and the points beside it are 1e-12 away, so a zero shrinks the gap by more than this. */
const TOUCH = 1e-20;

export function meetsConditions({ conditions }: Pick<Statement, 'conditions'>, point: Point): boolean {
  return conditions.every((condition) => {
    const exact = exactly(point, (region) => isTrue(region, condition));
    return exact === null ? compareNumerically(condition, point) === 'holds' : exact === true;
  });
}

function exactFinding(statement: Statement, point: Point): Finding | null {
  const found = exactly(point, (region) => claimHolds(region, statement));
  if (found instanceof NoValue) return found.why;
  return found === null ? null : found ? 'holds' : 'fails';
}

function isModerate(claim: Comparison, point: Point): boolean {
  const within = (factor: number) => (tree: Expr) => {
    const value = encloseAt(tree, point, DIGITS);
    const size = value && abs(value).high;
    return !!size && (size.isZero() || (size.gte(1 / factor) && size.lte(factor)));
  };
  const fixed = [...point.values()].filter((value) => !isMoving(value));
  const numbers = nodes(gapOf(claim)).filter(({ kind }) => kind === 'number');
  return fixed.every(within(MODERATE)) && numbers.every(within(MODERATE_NUMBER));
}

/** By interval arithmetic alone, on the formulas as printed. It shares nothing with the algebra. */
function numericalFinding({ claim, limit }: Statement, point: Point): Finding {
  if (limit) {
    const found = compareLimitNumerically(claim, point);
    return found === 'fails' && !isModerate(claim, point) ? 'unknown' : found;
  }
  const found = compareNumerically(claim, point);
  return found === 'tie' && accepts(claim, 0) ? 'holds' : found;
}

/** Exactly where that can be done, and otherwise numerically. */
export function judge(statement: Statement, point: Point): Finding {
  if (!meetsConditions(statement, point)) return 'excluded';
  return exactFinding(statement, point) ?? numericalFinding(statement, point);
}

/** Numerically first, as a witness that is independent of the proof. The algebra only breaks ties. */
export function judgeSample(statement: Statement, point: Point): Finding {
  if (!meetsConditions(statement, point)) return 'excluded';
  const found = numericalFinding(statement, point);
  return found === 'tie' ? (exactFinding(statement, point) ?? found) : found;
}

/** Whether the algebra and the intervals, each being certain, contradict each other. That would be a fault of ours. */
export function isDisputed(statement: Statement, point: Point): boolean {
  if (exactFinding(statement, point) === 'holds') return true;
  return !statement.limit && compareNumerically(statement.claim, point) === 'holds';
}

/** Whether the sides of a strict comparison seem to meet at a number that no fraction equals, as in log(delta) != 1. */
export function seemsToTouch(statement: Statement, { at, beside }: Crossing): boolean {
  if (statement.limit || accepts(statement.claim, 0)) return false;
  const [there, ...near] = [at, ...beside].map((point) => encloseAt(gapOf(statement.claim), point, DIGITS));
  const dwarfs = (gap?: Interval): boolean => !!gap && !!there && abs(there).high.lt(abs(gap).low.mul(TOUCH));
  return near.every(dwarfs) && [at, ...beside].every((point) => meetsConditions(statement, point));
}

/** A number, or its digits as text where no double comes near it. */
function valueAt(tree: Expr, point: Point): number | string {
  if (infinity(tree)) return infinity(tree) * Infinity;
  const value = encloseAt(tree, point, DIGITS);
  if (!value) return 'unknown';
  const nearest = toNumber(value);
  const isLost = !Number.isFinite(nearest) || (nearest === 0 && (value.low.gt(0) || value.high.lt(0)));
  if (isLost) return value.low.toPrecision(15);
  return value.low.lte(0) && value.high.gte(0) ? 0 : nearest;
}

export function counterexampleAt({ claim, limit }: Statement, point: Point): Counterexample {
  const fixed = [...point].filter(([, value]) => !isMoving(value));
  const [left, right] = [claim.left, claim.right].map((side) => exactValue(side, point));
  const side = (exact: Expr | null, tree: Expr): number | string =>
    exact || !limit ? valueAt(exact ?? tree, point) : (trend(tree, point) ?? 'unknown');
  const inputs = Object.fromEntries(fixed.map(([name, value]) => [name, print(value)]));
  return {
    inputs: Object.fromEntries(fixed.map(([name, value]) => [name, valueAt(value, point)])),
    expected: side(left, claim.left),
    actual: side(right, claim.right),
    ...(left && right && { exact: { inputs, expected: print(left), actual: print(right) } }),
  };
}
