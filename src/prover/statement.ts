import { negate, subtract, symbol } from '../expression/build.js';
import type { Expr } from '../expression/tree.js';
import { type Comparison, isTied, MARGIN, type Sign } from './cell.js';
import type { Chart } from './charts.js';
import { type Rational, variablesIn } from './field.js';
import { finiteLimit, limitOf } from './limits.js';
import type { Region } from './region.js';
import { evident } from './signs.js';
import type { Tie } from './ties.js';

/** The signs of left − right for which each comparison holds. */
const SIGNS = { '=': [0], '!=': [-1, 1], '<': [-1], '<=': [-1, 0], '>': [1], '>=': [0, 1] } as const;

export type { Comparison };

export type Range = 'positive' | 'nonnegative' | 'real';

/** A parameter that runs along each of `paths` in turn, as the vanishing coordinate in them tends to 0. */
export interface Limit {
  readonly parameter: string;
  readonly paths: readonly Expr[];
  /** Parameters that an assumption ties to it. Each may use those before it. */
  readonly followers: ReadonlyMap<string, Expr>;
  /** Parameters that may move in any way that the conditions admit. All others are held fixed. */
  readonly tied?: ReadonlySet<string>;
  /** Where the parameter tends, and from which side: 1 above, −1 below, 0 both. Absent for a function of it. */
  readonly approach?: { readonly target: Expr; readonly side: number };
  /** The symbols of the target, which stay fixed whatever ties them. */
  readonly inTarget?: readonly string[];
  /** The claim is to hold from some point on, as a condition does, and not in the limit. */
  readonly isEventual?: boolean;
}

/** Another way to read a limit. */
export interface OtherLimit {
  readonly limit: Limit;
  /** What sets the first reading apart, and what this one. */
  readonly texts: readonly [first: string, own: string];
  /** The first reading may not have been meant at all, so a failure on it alone refutes nothing. */
  readonly isAsLikely?: boolean;
}

/** The unknowns of one system, which are symbols of the statement, and those of its conditions that define them. */
export interface Roots {
  readonly names: readonly string[];
  readonly equations: readonly Comparison[];
  readonly bounds: readonly Comparison[];
  /** True only where it is proved that the range holds at most one root. */
  readonly isUnique: () => boolean;
}

/** What the prover decides. Its trees hold the free symbols and the roots, and no other names. */
export interface Statement {
  /** Under a limit, this compares the limit of left − right with 0. */
  readonly claim: Comparison;
  /** They include the ranges. Under a limit, they have to hold from some point on. */
  readonly conditions: readonly Comparison[];
  /** Those of the conditions that are the ranges. */
  readonly bounds: readonly Comparison[];
  /** Those of the conditions that nobody wrote: they keep what `at` sets within its range. */
  readonly implied?: readonly Comparison[];
  /** Of the parameters that occur. */
  readonly ranges: ReadonlyMap<string, Range>;
  readonly limit?: Limit;
  readonly otherLimits?: readonly OtherLimit[];
  readonly roots?: readonly Roots[];
  /** Roots that were proved to be functions of other roots. */
  readonly equal?: ReadonlyMap<string, Expr>;
  /** For a statement about sequences that is written out on one spectrum. */
  readonly multiplicities?: readonly number[];
  /** Its sums stand for the limits of random ones. */
  readonly isOfEquivalents?: boolean;
  readonly tie?: Tie;
  readonly chart?: Chart;
  /** Where the theory changes its nature, so that a proof may need cases. */
  readonly threshold?: { readonly name: string; readonly value: Expr };
}

export const mapSides = (comparison: Comparison, change: (side: Expr) => Expr): Comparison => ({
  ...comparison,
  left: change(comparison.left),
  right: change(comparison.right),
});

export const accepts = ({ comparator }: Comparison, found: Sign): boolean =>
  SIGNS[comparator].some((each) => each === found);

export const infinite = (side: 1 | -1): Expr => (side > 0 ? symbol('inf') : negate(symbol('inf')));

/** 1 for `inf`, −1 for `-inf`, and 0 for any other tree. Only the right side of a limit can be infinite. */
export function infinity(tree: Expr): Sign {
  if (tree.kind === 'negate') return (0 - infinity(tree.operand)) as Sign;
  return tree.kind === 'symbol' && tree.name === 'inf' ? 1 : 0;
}

/** The tree whose sign, or whose limit, settles a comparison. */
export const gapOf = ({ left, right }: Comparison): Expr => (infinity(right) ? left : subtract(left, right));

/** Whether a comparison holds on the whole cell or fails on the whole cell. */
export function isTrue(region: Region, comparison: Comparison): boolean {
  if (comparison.isInTheLimit) return holdsInTheLimit(region, comparison);
  return compare(region, comparison, region.value(gapOf(comparison)));
}

function compare(region: Region, comparison: Comparison, gap: Rational): boolean {
  const found = evident(region, gap);
  if (found?.strict) return accepts(comparison, found.sign);
  if (found && accepts(comparison, found.sign) === accepts(comparison, 0)) return accepts(comparison, 0);
  return accepts(comparison, region.sign(gap));
}

/** The sides are far smaller than their difference, so their own limits come first. */
function limitOfGap(region: Region, claim: Comparison): Rational | 1 | -1 {
  const [left, right] = infinity(claim.right)
    ? []
    : [claim.left, claim.right].map((side) => finiteLimit(region, region.value(side)));
  return left && right ? region.field.difference(left, right) : limitOf(region, region.value(gapOf(claim)));
}

/** The definition of a limit, with its ε fixed and its bound holding for all values of the tied coordinates at once. */
function holdsUniformly(region: Region, claim: Comparison): boolean {
  const gap = region.value(gapOf(claim));
  const margin = region.value(symbol(MARGIN));
  const exceeds = (side: number, bound: Rational): boolean =>
    region.sign(region.subtract(region.multiply(region.of(side), gap), bound)) > 0;
  const target = infinity(claim.right);
  if (target !== 0) {
    if (accepts(claim, 0) && accepts(claim, -target as Sign)) return true;
    return accepts(claim, 0) && exceeds(target, margin);
  }
  const excluded = ([1, -1] as const).filter((side) => !accepts(claim, side));
  if (accepts(claim, 0)) return excluded.every((side) => !exceeds(side, margin));
  // Any positive number would do here. A small one serves more claims.
  const clearance = region.divide(region.of(1), region.of(1e9));
  return [1, -1].some((side) => accepts(claim, side as Sign) && exceeds(side, clearance));
}

/** True if the claim holds on the whole cell. On a cell that is one point, false means that it fails. */
export function claimHolds(region: Region, { claim, limit }: Statement): boolean {
  if (limit?.isEventual) return isTrue(region, claim);
  const isLoose = (side: Expr): boolean =>
    !infinity(side) && [...region.field.coordinatesIn(variablesIn(region.value(side)))].some(isTied);
  if (limit?.tied && (isLoose(claim.left) || isLoose(claim.right))) return holdsUniformly(region, claim);
  return limit ? holdsInTheLimit(region, claim) : holdsAt(region, claim, region.value(gapOf(claim)));
}

function holdsAt(region: Region, claim: Comparison, gap: Rational): boolean {
  return claim.comparator === '=' ? region.vanishes(gap) : compare(region, claim, gap);
}

function holdsInTheLimit(region: Region, claim: Comparison): boolean {
  const gap = limitOfGap(region, claim);
  const target = infinity(claim.right);
  if (typeof gap === 'number') return accepts(claim, gap === target ? 0 : gap);
  if (target !== 0) return accepts(claim, -target as Sign);
  // A condition needs to know where it holds, and not only whether it does throughout.
  return claim.isInTheLimit ? compare(region, claim, gap) : holdsAt(region, claim, gap);
}
