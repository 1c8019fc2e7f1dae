import type { Point } from '../../prover/point.js';
import type { Statement } from '../../prover/statement.js';
import { type Finding, judge } from './judge.js';
import { mayHideARoot, otherRootThatHolds } from './other-roots.js';

const ENOUGH_FAILURES = 8;
/** Overflow is to be expected far out. If this share of the typical points is undecided, a part of the domain is. */
const UNDECIDED_SHARE = 0.05;

/** Two roots in the range, at the same free symbols, that give different verdicts. */
export interface Ambiguity {
  readonly failing: Point;
  readonly holding: Point;
}

/** The findings so far, with the first point of each kind. */
export class Tally {
  readonly first = new Map<Finding, Point>();
  /** Where the sides of a strict comparison seem to meet. */
  touch?: Point;
  /** Where the claim fails, and the assumptions seem to be met with equality. */
  nearlyAdmitted?: Point;
  /** Where the claim fails, and the conditions may be met at points too far out to be found. */
  pastTheSearch?: Point;
  ambiguity?: Ambiguity;
  /** Failures that may not be at the only root. If two roots give different verdicts elsewhere, that is the thing to report. */
  readonly unsure: Point[] = [];
  /** Some part of the domain was not reached at its full dimension. */
  hasGap = false;
  private ambiguities = 0;
  private readonly typical: { point: Point; found: Finding }[] = [];
  private readonly counts = new Map<Finding, number>();

  constructor(private readonly statement: Statement) {}

  /** Stops at a failure, and says whether there has been one. Ambiguous roots are slow to compare, so a few end it too. */
  fails(points: Iterable<Point>, by = judge): boolean {
    for (const point of points) {
      if (this.first.has('fails') || this.ambiguities >= ENOUGH_FAILURES) break;
      const found = by(this.statement, point);
      const holding = found === 'fails' && otherRootThatHolds(this.statement, point);
      if (holding) {
        this.ambiguity ??= { failing: point, holding };
        this.ambiguities++;
        continue;
      }
      if (found === 'fails' && mayHideARoot(this.statement, point)) {
        this.unsure.push(point);
        if (this.ambiguity || this.statement.limit || this.unsure.length < ENOUGH_FAILURES) continue;
        this.first.set(found, this.unsure[0]);
      }
      if (point.isTypical && found !== 'excluded') this.typical.push({ point, found });
      this.counts.set(found, this.count(found) + 1);
      if (!this.first.has(found)) this.first.set(found, point);
    }
    return this.first.has('fails');
  }

  /** A point of a part of the domain on which nothing could be decided. */
  get undecided(): Point | undefined {
    const open = this.typical.filter(({ found }) => found === 'unknown');
    return open.length >= UNDECIDED_SHARE * this.typical.length ? open.at(0)?.point : undefined;
  }

  count(...findings: Finding[]): number {
    return findings.reduce((sum, finding) => sum + (this.counts.get(finding) ?? 0), 0);
  }
}
