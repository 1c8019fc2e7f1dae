import { nodes } from '../../expression/tree.js';
import type { Cell } from '../../symbolic/prover/cell.js';
import type { Point } from '../../symbolic/prover/point.js';
import { admittedCells, type Proof, proofs, threshold } from '../../symbolic/prover/prove.js';
import { gapOf, type Statement } from '../../symbolic/prover/statement.js';
import { crossings } from './crossings.js';
import { closestCalls } from './descent.js';
import { type Finding, isDisputed, judge, judgeSample, seemsToTouch } from './judge.js';
import {
  boundaryCells,
  centreOf,
  coordinatesOf,
  diagonalPoints,
  plainCells,
  randomPoints,
  simpleCells,
  simplePoints,
} from './points.js';
import { shrink } from './shrink.js';

/** How many random points check a proof, and how many are searched where there is none. */
export interface Sampling {
  readonly seed: number;
  readonly check: number;
  readonly search: number;
}

export type Settled = { readonly cases: number } & (
  | { readonly status: 'proved'; readonly hasPoles: boolean }
  | { readonly status: 'passed' }
  | { readonly status: 'refuted'; readonly point: Point; readonly unshrunk: Point }
  | { readonly status: 'inconclusive'; readonly reason: string; readonly point?: Point }
);

/** A limit costs about this many plain evaluations. */
const LIMIT_COST = 5;
/** Without a proof, at least this share of the admitted points must have held. */
const DECIDED_SHARE = 0.25;
/** Nor does it do that fewer than this many held, if the assumptions turned nearly all points away. */
const LEAST_CASES = 10;
/** The cells in which crossings and closest calls are sought. */
const SEARCHED_CELLS = 3;
const KINKS = ['abs', 'sign', 'step', 'relu', 'min', 'max'];

const NOT_REAL = 'the formula has no real value on part of the domain, which an assumption can exclude';

/** The findings so far, with the first point of each kind. */
class Tally {
  readonly first = new Map<Finding, Point>();
  /** Where the sides of a strict comparison seem to meet. */
  touch?: Point;
  private readonly counts = new Map<Finding, number>();

  constructor(private readonly statement: Statement) {}

  /** Stops at a failure, and says whether there has been one. */
  fails(points: Iterable<Point>, by = judge): boolean {
    for (const point of points) {
      if (this.first.has('fails')) break;
      const found = by(this.statement, point);
      this.counts.set(found, this.count(found) + 1);
      if (!this.first.has(found)) this.first.set(found, point);
    }
    return this.first.has('fails');
  }

  count(...findings: Finding[]): number {
    return findings.reduce((sum, finding) => sum + (this.counts.get(finding) ?? 0), 0);
  }
}

/** Seeks a proof, and looks for a counterexample wherever one try at it stops short. */
function seekProof(statement: Statement, tally: Tally, doubts: Cell[]): Proof | undefined {
  for (const proof of proofs(statement)) {
    if (proof.proved) return proof;
    doubts.push(...proof.doubts);
    if (tally.fails(simplePoints(proof.doubts))) break;
  }
  return undefined;
}

/** Looks where random points would not: at the zeros of the formula's parts, and where it comes closest to failing. */
function seekWindows(statement: Statement, tally: Tally, cells: readonly Cell[], most: number): void {
  const widest = cells.toSorted((a, b) => coordinatesOf(b).length - coordinatesOf(a).length);
  const searched = widest.slice(0, SEARCHED_CELLS);
  const searches = [false, true].flatMap((walks) =>
    searched.map((cell) => crossings(statement, cell, walks)),
  );
  for (const search of searches) {
    let left = most / searches.length;
    for (const crossing of search) {
      if (tally.fails([crossing.at, ...crossing.beside, ...crossing.around])) return;
      if (seemsToTouch(statement, crossing)) tally.touch ??= crossing.at;
      if (--left <= 0) break;
    }
  }
  for (const cell of searched) tally.fails(closestCalls(statement, cell));
}

/** A tie far out is usually a gap too small to see, as in tanh(delta) < 1. With a kink it may well be real. */
function suspectTie(statement: Statement, tally: Tally, cells: readonly Cell[]): Point | undefined {
  const hasKink = nodes(gapOf(statement.claim)).some((node) =>
    KINKS.includes(node.kind === 'function' ? node.name : node.kind === 'binary' ? node.operator : ''),
  );
  const first = tally.first.get('tie');
  return hasKink ? first : first && cells.map(centreOf).find((point) => judge(statement, point) === 'tie');
}

function conclude(statement: Statement, tally: Tally, proof: Proof | undefined, cells: Cell[]): Settled {
  const cases = tally.count('holds', 'fails');
  const open = (reason: string, point?: Point): Settled => ({ status: 'inconclusive', cases, reason, point });
  const failure = tally.first.get('fails');
  if (failure && (proof || isDisputed(statement, failure))) {
    return open('exact algebra and interval arithmetic disagree', failure);
  }
  if (failure) return { status: 'refuted', cases, point: shrink(statement, failure), unshrunk: failure };
  if (tally.count('not real') > 0) return open(NOT_REAL, tally.first.get('not real'));
  const undecided = tally.count('tie', 'unknown');
  if (cases + undecided + tally.count('pole') === 0)
    return open('no point was found that meets the assumptions');
  if (cases === 0 && tally.count('pole') > 0) return open('the formula divides by 0 at every point tried');
  if (proof && cases > 0) return { status: 'proved', cases, hasPoles: proof.hasPoles };
  const tie = tally.touch ?? suspectTie(statement, tally, cells);
  if (tie) return open('the two sides agree to every digit computed, and the comparison is strict', tie);
  if (cases < LEAST_CASES && tally.count('excluded') > LEAST_CASES * (cases + undecided))
    return open(`too few points were found that meet the assumptions: ${cases + undecided}`);
  if (cases >= DECIDED_SHARE * (cases + undecided)) return { status: 'passed', cases };
  return open(
    `the sides could not be told apart, or evaluated, at ${undecided} of ${cases + undecided} points`,
  );
}

/**
 * Decides one statement. A proof counts only with a point at which the statement has a value, and only if no
 * sample contradicts it. A refutation is always a point that meets the conditions and lies off the poles.
 */
export function settle(statement: Statement, { seed, check, search }: Sampling): Settled {
  const tally = new Tally(statement);
  const [cells, doubts]: Cell[][] = [simpleCells(statement), []];
  if (cells.length === 0)
    return { status: 'inconclusive', cases: 0, reason: 'nothing meets the assumptions' };
  const proof = tally.fails(simplePoints(cells)) ? undefined : seekProof(statement, tally, doubts);
  const count = Math.ceil((proof ? check : search) / (statement.limit ? LIMIT_COST : 1));
  if (!tally.first.has('fails') && count > 0) {
    const named = proof ? [] : boundaryCells(statement);
    tally.fails(named.flatMap((group) => group.slice(0, 3).map(centreOf)));
    if (!proof) tally.fails(diagonalPoints(statement));
    const further = proof && tally.count('excluded') === 0 ? [] : [cells, doubts, ...named];
    const anywhere = plainCells(statement, cells);
    const sides = admittedCells(statement, 'plain', threshold(statement)) ?? [];
    const fails = tally.fails(randomPoints([anywhere, sides, ...further], count, seed), judgeSample);
    if (!fails && (!proof || tally.count('holds') === 0)) seekWindows(statement, tally, anywhere, count / 3);
  }
  return conclude(statement, tally, proof, cells);
}
