import { subtract } from '../../expression/build.js';
import type { Expr } from '../../expression/tree.js';
import type { Sign } from './cell.js';
import type { Range } from './equations.js';
import type { Rational } from './field.js';
import { finiteLimit, limitOf } from './limits.js';
import type { Region } from './region.js';
import { evident, sign, vanishes } from './signs.js';

/** The signs of left − right for which each comparison holds. */
const SIGNS = { '=': [0], '!=': [-1, 1], '<': [-1], '<=': [-1, 0], '>': [1], '>=': [0, 1] } as const;

export interface Comparison {
  readonly left: Expr;
  readonly comparator: keyof typeof SIGNS;
  readonly right: Expr;
}

/** A parameter that runs along each of `paths` in turn, as the vanishing coordinate in them tends to 0. */
export interface Limit {
  readonly parameter: string;
  readonly paths: readonly Expr[];
  /** Parameters that an assumption ties to it. Each may use those before it. */
  readonly followers: ReadonlyMap<string, Expr>;
}

/** What the prover decides. Its trees hold parameters only, and no calls. */
export interface Statement {
  /** Under a limit, this compares the limit of left − right with 0. */
  readonly claim: Comparison;
  /** They include the ranges. Under a limit, they have to hold from some point on. */
  readonly conditions: readonly Comparison[];
  /** Of the parameters that occur. */
  readonly ranges: ReadonlyMap<string, Range>;
  readonly limit?: Limit;
}

export const accepts = ({ comparator }: Comparison, found: Sign): boolean =>
  SIGNS[comparator].some((each) => each === found);

/** 1 for `inf`, −1 for `-inf`, and 0 for any other tree. Only the right side of a limit can be infinite. */
export function infinity(tree: Expr): Sign {
  if (tree.kind === 'negate') return (0 - infinity(tree.operand)) as Sign;
  return tree.kind === 'symbol' && tree.name === 'inf' ? 1 : 0;
}

/** The tree whose sign, or whose limit, settles a comparison. */
export const gapOf = ({ left, right }: Comparison): Expr => (infinity(right) ? left : subtract(left, right));

/** Whether a comparison holds on the whole cell or fails on the whole cell. */
export function isTrue(region: Region, comparison: Comparison): boolean {
  return compare(region, comparison, region.value(gapOf(comparison)));
}

function compare(region: Region, comparison: Comparison, gap: Rational): boolean {
  const found = evident(region, gap);
  if (found?.strict) return accepts(comparison, found.sign);
  if (found && accepts(comparison, found.sign) === accepts(comparison, 0)) return accepts(comparison, 0);
  return accepts(comparison, sign(region, gap));
}

/** The sides are far smaller than their difference, so their own limits come first. */
function limitOfGap(region: Region, claim: Comparison): Rational | 1 | -1 {
  const [left, right] = infinity(claim.right)
    ? []
    : [claim.left, claim.right].map((side) => finiteLimit(region, region.value(side)));
  return left && right ? region.field.difference(left, right) : limitOf(region, region.value(gapOf(claim)));
}

/** True if the claim holds on the whole cell. On a cell that is one point, false means that it fails. */
export function claimHolds(region: Region, { claim, limit }: Statement): boolean {
  const gap = limit ? limitOfGap(region, claim) : region.value(gapOf(claim));
  const target = infinity(claim.right);
  if (typeof gap === 'number') return accepts(claim, gap === target ? 0 : gap);
  if (target !== 0) return accepts(claim, -target as Sign);
  return claim.comparator === '=' ? vanishes(region, gap) : compare(region, claim, gap);
}
