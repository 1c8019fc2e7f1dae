// A comparison at one point by interval arithmetic, and a limit estimated from three points on the way.

import { Fraction } from 'fraction.js';
import { integer, multiply, negate, power, rational, subtract } from '../../expression/build.js';
import { type Expr, nodes, substitute } from '../../expression/tree.js';
import { encloserAt, type Interval, signOf } from '../../arithmetic/enclose.js';
import { abs, arithmetic, max } from '../../arithmetic/interval.js';
import { type Sign, VANISHING } from '../../prover/cell.js';
import type { Point } from '../../prover/point.js';
import { accepts, type Comparison, gapOf, infinity } from '../../prover/statement.js';

/** `tie`: the sides agree to every digit computed. `unknown`: a pole, an overflow or too much cancellation. */
export type Reading = 'holds' | 'fails' | 'tie' | 'not real' | 'unknown';

// At the corners of the sampled range, (8) as printed loses about 50 digits.
const PRECISIONS = [60, 180];
const TIE = { relative: 1e-35, absolute: 1e-90 };

// At a whole 1/t, sin(pi/t) would seem to converge.
const stepsAt = (digits: bigint[]): Expr[] =>
  digits.map((each) => rational(new Fraction(1009n, 1013n * 10n ** each)));
// Parameters reach 1e±12, so a limit sets in only far beyond that.
export const STEPS = stepsAt([40n, 60n, 80n]);
/** For formulas such as delta/exp(delta), which overflow further out. Too near to count against a limit. */
const NEAR_STEPS = stepsAt([2n, 5n, 8n]);
/** log(delta)^10/delta^0.01 still grows at the last step. Few formulas can be evaluated this far out, but those can. */
const REMOTE_STEPS = [1_000, 1_000_000, 1_000_000_000_000].map((digits) =>
  power(integer(10), negate(integer(digits))),
);
const LIMIT_PRECISION = 280;
/** A sequence that shrinks by this factor at a step is taken to converge. */
const CONTRACTION = 1e-3;

type Encloser = (tree: Expr) => Interval | undefined;

const atPoint = (point: Point, digits: number, t = STEPS[2]): Encloser =>
  encloserAt([point, new Map([[VANISHING, t]])], digits);

/** The tree at a point, whose moving parameters are taken at t. */
export const encloseAt = (tree: Expr, point: Point, digits: number, t?: Expr): Interval | undefined =>
  atPoint(point, digits, t)(tree);

/** What has to be non-negative for a node to be real. */
function radicands(node: Expr): Expr[] {
  if (node.kind === 'binary' && node.operator === 'power') return [node.left];
  if (node.kind !== 'function') return [];
  if (node.name === 'sqrt' || node.name === 'log') return [node.operand];
  const isArc = node.name === 'asin' || node.name === 'acos';
  return isArc ? [subtract(integer(1), node.operand), subtract(node.operand, integer(-1))] : [];
}

function whyNoValue(tree: Expr, point: Point): Reading {
  const isNegative = (part: Expr): boolean => encloseAt(part, point, PRECISIONS[0])?.high.lt(0) === true;
  const isCulprit = (node: Expr): boolean =>
    radicands(node).some(isNegative) && encloseAt(node, point, PRECISIONS[0]) === undefined;
  return nodes(tree).some(isCulprit) ? 'not real' : 'unknown';
}

const verdict = (comparison: Comparison, found: Sign): Reading =>
  accepts(comparison, found) ? 'holds' : 'fails';

/** `holds` and `fails` are certain: the enclosures of the two sides are disjoint, or are the same single number. */
export function compareNumerically(comparison: Comparison, point: Point): Reading {
  let reading: Reading | undefined;
  for (const digits of PRECISIONS) {
    const [left, right] = [comparison.left, comparison.right].map(atPoint(point, digits));
    if (!left || !right) continue;
    const gap = arithmetic(digits).subtract(left, right);
    const found = signOf(gap);
    if (found !== undefined) return verdict(comparison, found);
    const width = abs(gap).high;
    const isTie = width.lte(max(abs(left), abs(right)).low.mul(TIE.relative));
    if (isTie && accepts(comparison, 0)) return 'tie';
    reading = isTie || width.lt(TIE.absolute) ? 'tie' : 'unknown';
  }
  return reading ?? whyNoValue(gapOf(comparison), point);
}

/** Whether a tanh or the like is so far out that no digit computed shows it move. Two sides then agree for no good reason. */
export function isSaturated(tree: Expr, point: Point): boolean {
  const enclose = atPoint(point, PRECISIONS[0]);
  return nodes(tree).some((node) => {
    if (node.kind !== 'function' || !['tanh', 'erf', 'atan'].includes(node.name)) return false;
    const [here, beyond] = [node, { ...node, operand: multiply(integer(2), node.operand) }].map(enclose);
    return !!here && !!beyond && !!signOf(here) && here.low.lte(beyond.high) && beyond.low.lte(here.high);
  });
}

/** Whether the argument of a sine or the like runs away. What the steps show is then a matter of chance. */
function oscillates(tree: Expr, steps: readonly Encloser[]): boolean {
  return nodes(tree).some((node) => {
    if (node.kind !== 'function' || !['sin', 'cos', 'tan'].includes(node.name)) return false;
    const [before, after] = steps.slice(1).map((step) => step(node.operand));
    return !before || !after || after.low.sub(before.low).abs().gt(CONTRACTION);
  });
}

/** Where a tree seems to tend. Three steps cannot be certain of it. */
function trendOver(tree: Expr, steps: readonly Encloser[]): number | undefined {
  const values = steps.flatMap((step) => step(tree) ?? []);
  if (values.length < steps.length || oscillates(tree, steps)) return undefined;
  const math = arithmetic(LIMIT_PRECISION);
  const fades = (before: Interval, after: Interval): boolean =>
    abs(after).high.lte(abs(before).low.mul(CONTRACTION)) ||
    (!signOf(after) && abs(after).high.lt(TIE.relative));
  const first = math.subtract(values[1], values[0]);
  const second = math.subtract(values[2], values[1]);
  if (fades(values[1], values[2])) return 0;
  if (fades(first, second) && fades(values[2], second)) return values[2].low.toNumber() || undefined;
  const direction = signOf(values[2]);
  const isSteady = signOf(first) === direction && signOf(second) === direction;
  // Steps of equal size are those of a logarithm.
  const keepsGrowing = isSteady && abs(second).low.gte(abs(first).high.mul(1 - CONTRACTION));
  const diverges = keepsGrowing && abs(second).low.gt(abs(values[2]).high.div(100));
  return direction && diverges ? direction * Infinity : undefined;
}

export function trend(tree: Expr, path: Point, steps = STEPS): number | undefined {
  // A parameter that follows may be what oscillates.
  const alone = steps.map((t) => encloserAt([new Map([[VANISHING, t]])], LIMIT_PRECISION));
  if (oscillates(substitute(tree, path), alone)) return undefined;
  return trendOver(
    tree,
    steps.map((t) => atPoint(path, LIMIT_PRECISION, t)),
  );
}

/** The same from one point for each of `STEPS`. */
export const trendThrough = (tree: Expr, points: readonly Point[]): number | undefined =>
  trendOver(
    tree,
    points.map((point) => atPoint(point, LIMIT_PRECISION)),
  );

export function readTrend(comparison: Comparison, found: number): Reading {
  const target = infinity(comparison.right) * Infinity || 0;
  return verdict(comparison, found === target ? 0 : found > target ? 1 : -1);
}

/** Whether a tree that seemed to keep away from 0 comes back much later. */
function turnsBack(tree: Expr, point: Point): boolean {
  const last = encloseAt(tree, point, LIMIT_PRECISION);
  return REMOTE_STEPS.some((t) => {
    const value = encloseAt(tree, point, LIMIT_PRECISION, t);
    return (
      last && value && (last.low.gt(0) ? value.high.lt(last.low.div(2)) : value.low.gt(last.high.div(2)))
    );
  });
}

export function compareLimitNumerically(comparison: Comparison, point: Point): Reading {
  const gap = gapOf(comparison);
  const reading = (found: number): Reading => readTrend(comparison, found);
  const far = trend(gap, point);
  if (far !== undefined) return far !== 0 && turnsBack(gap, point) ? 'unknown' : reading(far);
  const near = encloseAt(gap, point, LIMIT_PRECISION) ? undefined : trend(gap, point, NEAR_STEPS);
  const why = whyNoValue(gap, point);
  return why === 'unknown' && near !== undefined && reading(near) === 'holds' ? 'holds' : why;
}
