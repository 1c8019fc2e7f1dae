import type { Cell } from '../../symbolic/prover/cell.js';
import type { Point } from '../../symbolic/prover/point.js';
import { type Proof, proofs } from '../../symbolic/prover/prove.js';
import type { Statement } from '../../symbolic/prover/statement.js';
import { type Finding, isDisputed, judge, judgeSample } from './judge.js';
import { boundaryCells, centreOf, randomPoints, simpleCells, simplePoints } from './points.js';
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

const NOT_REAL = 'the formula has no real value on part of the domain, which an assumption can exclude';

/** The findings so far, with the first point of each kind. */
class Tally {
  readonly first = new Map<Finding, Point>();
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

function conclude(statement: Statement, tally: Tally, proof: Proof | undefined, centres: Point[]): Settled {
  const cases = tally.count('holds', 'fails');
  const open = (reason: string, point?: Point): Settled => ({ status: 'inconclusive', cases, reason, point });
  const failure = tally.first.get('fails');
  if (failure && (proof || isDisputed(statement, failure))) {
    return open('exact algebra and interval arithmetic disagree', failure);
  }
  if (failure) return { status: 'refuted', cases, point: shrink(statement, failure), unshrunk: failure };
  if (tally.count('not real') > 0 || proof?.gaps.some(({ why }) => why === 'not real')) {
    return open(NOT_REAL, tally.first.get('not real'));
  }
  const undecided = tally.count('tie', 'unknown');
  if (cases + undecided + tally.count('pole') === 0)
    return open('no point was found that meets the assumptions');
  if (cases === 0 && tally.count('pole') > 0) return open('the formula divides by 0 at every point tried');
  if (proof && cases > 0) return { status: 'proved', cases, hasPoles: proof.gaps.length > 0 };
  const tie = tally.count('tie') > 0 ? centres.find((point) => judge(statement, point) === 'tie') : undefined;
  if (tie) return open('the two sides agree to every digit computed, and the comparison is strict', tie);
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
    const further = proof && tally.count('excluded') === 0 ? [] : [cells, doubts, ...named];
    tally.fails(randomPoints(statement, further, count, seed), judgeSample);
  }
  return conclude(statement, tally, proof, cells.map(centreOf));
}
