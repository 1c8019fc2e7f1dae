// The points where a formula fails. Bisection finds where interval arithmetic gives no bound, an exact point there is
// guessed, and the expansions beside it say what the function does. A wrong guess shows nothing, and so does no harm.

import { Fraction } from 'fraction.js';
import type { Expr } from '../expression/tree.js';
import { balls, EPSILON, high, isBounded, low, spanning, widen, type Ball } from '../arithmetic/ball.js';
import { rootsOf } from './pieces.js';
import { diverges, orderOf, type Puiseux, puiseuxOf, rangeOf } from './puiseux.js';
import { ballOf, Reals, type Real } from '../arithmetic/real.js';
import { varyingNodes } from './rewrite.js';

/** A missing end is infinite. */
export interface Domain {
  readonly from?: Real;
  readonly to?: Real;
}

export interface Singularity {
  readonly at: Ball;
  /** Whether the function is shown to have no bound there. */
  readonly isPole: boolean;
  /** If it is bounded beside the point: how far the expansions reach, and its values on a ball within that. */
  readonly filled?: { readonly reach: number; readonly range: (x: Ball) => Ball };
  /** The limit from the left, if there is one. */
  readonly leftLimit?: Real;
}

const REACHES = { wide: 2 ** -5, narrow: 2 ** -10, least: 2 ** -20 };
/** The Gaussian density underflows before this. */
const FARTHEST = 40;
const SEARCH = { cells: 2000, radius: 1e-3, points: 32 };
const DENOMINATORS = [1, 2, 3, 4, 5, 6, 8, 10, 12];

const isFinite = ({ terms, isLowerBound }: Puiseux): boolean =>
  !isLowerBound && terms.every((term) => orderOf(term) >= 0);

/** The expansion on one side, as far out as it shows a bound or a pole. */
function beside(tree: Expr, point: Real, side: -1 | 1): (Puiseux & { reach: number }) | undefined {
  const within = (reach: number): (Puiseux & { reach: number }) | undefined => {
    const expansion = puiseuxOf(tree, point, side, reach);
    return expansion && (isFinite(expansion) || diverges(expansion)) ? { ...expansion, reach } : undefined;
  };
  // What fails at the least reach fails at all.
  const nearest = within(REACHES.least);
  if (!nearest || diverges(nearest)) return nearest;
  return within(REACHES.wide) ?? within(REACHES.narrow) ?? nearest;
}

function singularityAt(tree: Expr, point: Real, { from, to }: Domain): Singularity {
  const reals = new Reals();
  const at = ballOf(point);
  const isEnd = (end?: Real): boolean => end !== undefined && reals.sign(reals.subtract(point, end)) === 0;
  const sides = ([-1, 1] as const).filter((side) => !isEnd(side < 0 ? from : to));
  const expansions = sides.map((side) => beside(tree, point, side));
  const isPole = expansions.some((expansion) => expansion && diverges(expansion));
  if (isPole || !expansions.every((expansion) => expansion !== undefined)) return { at, isPole };
  const reach = Math.min(...expansions.map((expansion) => expansion.reach));
  const ranges = expansions.map(({ terms }) => rangeOf(terms));
  const range = (x: Ball): Ball => {
    const offset = balls.subtract(x, at);
    const values = sides.flatMap((side, i) => {
      const t = side < 0 ? balls.negate(offset) : offset;
      // What lies past the end of the domain got there by rounding.
      return high(t) < 0 && sides.length > 1 ? [] : [ranges[i](Math.max(low(t), 0), Math.max(high(t), 0))];
    });
    if (values.length === 1) return values[0];
    return spanning(Math.min(...values.map(low)), Math.max(...values.map(high)));
  };
  const leftLimit =
    sides[0] < 0 ? (expansions[0].terms.find((term) => orderOf(term) === 0)?.c ?? []) : undefined;
  return { at, isPole, filled: { reach, range }, leftLimit };
}

/** The middles of the narrow cells on which there is no bound. */
function suspects(range: (x: Ball) => Ball, from: number, to: number): number[] {
  const cells = [{ mid: (from + to) / 2, rad: (to - from) / 2 }];
  const found: number[] = [];
  for (const { mid, rad } of cells) {
    const value = range(widen({ mid, rad }, 4 * EPSILON * Math.abs(mid)));
    if (isBounded(value) || Number.isNaN(value.mid)) continue;
    if (rad < SEARCH.radius) found.push(mid);
    else if (cells.length < SEARCH.cells)
      cells.push({ mid: mid - rad / 2, rad: rad / 2 }, { mid: mid + rad / 2, rad: rad / 2 });
  }
  return found;
}

/** Simple fractions near x, and the simple multiples of π, square roots and logarithms, where `isSingular` agrees. */
function guessesNear(x: number, isSingular: (at: number) => boolean): Real[] {
  const reals = new Reals();
  const sign = Math.sign(x);
  const kinds: [simple: number, rough: (r: number) => number, exact: (r: Real) => Real][] = [
    [x, (r) => r, (r) => r],
    [x / Math.PI, (r) => r * Math.PI, (r) => reals.multiply(reals.pi, r)],
    [x * x, (r) => sign * Math.sqrt(r), (r) => reals.multiply(reals.of(sign), reals.apply('sqrt', r))],
    [Math.exp(Math.min(x, 3)), Math.log, (r) => reals.apply('log', r)],
  ];
  return DENOMINATORS.flatMap((denominator) =>
    kinds.flatMap(([simple, rough, exact]) => {
      const numerator = Math.round(simple * denominator);
      if (!isSingular(rough(numerator / denominator))) return [];
      return [exact(reals.of(new Fraction(BigInt(numerator), BigInt(denominator))))];
    }),
  );
}

/** In doubles, 1 + 1e-16 would be the end of [−1, 1]. */
function isOutside(point: Real, { from, to }: Domain): boolean {
  const reals = new Reals();
  const sideOf = (end?: Real): number | undefined => end && reals.sign(reals.subtract(point, end));
  return sideOf(from) === -1 || sideOf(to) === 1;
}

/** The singular points that can be placed exactly. `range` is the plain interval evaluation of the tree. */
export function singularitiesOf(tree: Expr, range: (x: Ball) => Ball, domain: Domain): Singularity[] {
  const from = Math.max(domain.from ? ballOf(domain.from).mid : -Infinity, -FARTHEST);
  const to = Math.min(domain.to ? ballOf(domain.to).mid : Infinity, FARTHEST);
  const places = from < to ? suspects(range, from, to).toSorted((a, b) => Math.abs(a) - Math.abs(b)) : [];
  if (places.length === 0) return [];
  const roots = [...varyingNodes(tree)].flatMap((node) => rootsOf(node)?.roots ?? []);
  const found: Singularity[] = [];
  for (const place of places.slice(0, 8 * SEARCH.points)) {
    const isSingular = (at: number): boolean =>
      Math.abs(at - place) < 4 * SEARCH.radius &&
      from - 1e-13 <= at &&
      at <= to + 1e-13 &&
      found.every((known) => Math.abs(known.at.mid - at) > 1e-12) &&
      !isBounded(range({ mid: at, rad: 1e-13 }));
    for (const point of [...roots, ...guessesNear(place, isSingular)]) {
      if (!isSingular(ballOf(point).mid) || isOutside(point, domain)) continue;
      found.push(singularityAt(tree, point, domain));
      // One point that cannot be filled in is enough to refuse the function.
      if (found.length === SEARCH.points || !found[found.length - 1].filled) return found;
    }
  }
  return found;
}
