import { print } from '../../expression/print.js';
import type { Expr } from '../../expression/tree.js';
import { toNumber } from '../../symbolic/enclose.js';
import { NoValue } from '../../symbolic/prover/cell.js';
import { exactly, exactValue, isMoving, type Point } from '../../symbolic/prover/point.js';
import { accepts, claimHolds, infinity, isTrue, type Statement } from '../../symbolic/prover/statement.js';
import type { Counterexample } from '../verdict.js';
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

function meetsConditions({ conditions }: Statement, point: Point): boolean {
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

function numberAt(tree: Expr, point: Point): number | undefined {
  const value = encloseAt(tree, point, DIGITS);
  return value && toNumber(value);
}

function isModerate(point: Point): boolean {
  const sizes = [...point.values()]
    .filter((value) => !isMoving(value))
    .map((value) => Math.abs(numberAt(value, point) ?? 0));
  return sizes.every((size) => size === 0 || (size >= 1 / MODERATE && size <= MODERATE));
}

/** By interval arithmetic alone, on the formulas as printed. It shares nothing with the algebra. */
function numericalFinding({ claim, limit }: Statement, point: Point): Finding {
  if (limit) {
    const found = compareLimitNumerically(claim, point);
    return found === 'fails' && !isModerate(point) ? 'unknown' : found;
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
