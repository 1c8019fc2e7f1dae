// Decides a statement in finitely many numbers.

import { lazy } from '../../arithmetic/field.js';
import { symbol } from '../../expression/build.js';
import { hasKink, nodes } from '../../expression/tree.js';
import type { Cell } from '../../prover/cell.js';
import { isDerivative } from '../../prover/differentiate.js';
import { isMoving, type Point } from '../../prover/point.js';
import { type Proof, proofs } from '../../prover/prove.js';
import { accepts, gapOf, type Statement } from '../../prover/statement.js';
import { valueText } from './counterexample.js';
import { isDisputed, judge } from './judge.js';
import { mayHideABranch } from './other-roots.js';
import { centreOf, coordinatesOf, plainCells, randomPoints, simpleCells, simplePoints } from './points.js';
import { fixedInFollowers } from './related.js';
import { ledByRoot } from './root-limits.js';
import { confirm, search } from './search.js';
import { shrink } from './shrink.js';
import { type Ambiguity, Tally } from './tally.js';
import { type Ties, tiesOf } from './tied-limits.js';

/** How many random points check a proof, and how many are searched where there is none. */
export interface Sampling {
  readonly seed: number;
  readonly check: number;
  readonly search: number;
}

export type Settled = {
  readonly cases: number;
  /** Parameters that an assumption relates to a limit, and that were held fixed all the same. */
  readonly heldFixed?: readonly string[];
  /** All that `at` sets lies outside its range, and the algebra holds there. */
  readonly isOutside?: true;
  /** Those of the spectrum that `point` lies on. */
  readonly multiplicities?: readonly number[];
} & (
  | { readonly status: 'proved'; readonly hasPoles: boolean }
  | { readonly status: 'passed' }
  | { readonly status: 'refuted'; readonly point: Point; readonly unshrunk: Point }
  | {
      readonly status: 'inconclusive';
      readonly reason: string;
      readonly point?: Point;
      readonly isNotReal?: true;
      readonly isCorner?: true;
      readonly isAmbiguous?: true;
    }
);

/** A limit costs about this many plain evaluations. */
const LIMIT_COST = 5;
/** Without a proof, at least this share of the admitted points must have held. */
const DECIDED_SHARE = 0.25;
/** Nor does it do that fewer than this many held, if the assumptions turned nearly all points away. */
const LEAST_CASES = 10;

const POLE_DRAWS = 24;

export const EMPTY = 'nothing meets the assumptions';
const NO_POINT = 'no point was found that meets the assumptions';
const NO_PATH = `${NO_POINT}, on a path where each root has a formula`;
const NEARLY_ADMITTED = 'it fails where the assumptions seem to be met, at a point that is not known exactly';
const FAR_OUT = 'it fails far out, where the assumptions may be met at points that the search does not reach';
const ESTIMATED = 'points on the way suggest another limit, but the rules of limits do not confirm that';
const NO_LIMIT_FOUND = 'on part of the domain the limit could not be worked out, and may not exist';
const NOT_COMPARED = 'on part of the domain the sides could not be evaluated, or told apart';
const OTHER_BRANCHES = 'it holds on one branch of the root, and there may be others: narrow its range';
const NO_VALUE =
  'a divisor, or the right side of a ~, is 0 on a whole part of the domain, which an assumption can exclude';
const NOT_REAL = 'the formula has no real value on part of the domain, which an assumption can exclude';

function ambiguityText({ roots = [] }: Statement, { failing, holding }: Ambiguity): string {
  const valueIn = (point: Point, name: string): string | undefined => valueText(symbol(name), point);
  const all = roots.flatMap((root) => root.names);
  const differing = all.filter((name) => valueIn(failing, name) !== valueIn(holding, name));
  const names = differing.length > 0 ? differing : all;
  const at = (point: Point): string => names.map((name) => `${name} = ${valueIn(point, name)}`).join(' and ');
  return `the root is ambiguous: the claim holds at ${at(holding)}, and fails at ${at(failing)}. Narrow its range`;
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

/** A tie far out is usually a gap too small to see, as in tanh(delta) < 1. With a kink it may well be real. */
function suspectTie(statement: Statement, tally: Tally, cells: readonly Cell[]): Point | undefined {
  const first = tally.first.get('tie');
  return hasKink(gapOf(statement.claim))
    ? first
    : first && cells.map(centreOf).find((point) => judge(statement, point) === 'tie');
}

/** A strict comparison often fails at a kink alone, so one that cannot be evaluated there has not passed. */
function kinkOutOfReach({ claim, limit }: Statement, tally: Tally): Point | undefined {
  const hasOne = nodes(gapOf(claim)).some((node) => isDerivative(node) && hasKink(node));
  return hasOne && !limit && !accepts(claim, 0) ? tally.first.get('unknown') : undefined;
}

export function conclude(
  statement: Statement,
  tally: Tally,
  proof: Proof | undefined,
  cells: Cell[],
): Settled {
  const cases = tally.count('holds', 'fails');
  const open = (reason: string, point?: Point): Settled & { status: 'inconclusive' } => ({
    status: 'inconclusive',
    cases,
    reason,
    point,
  });
  const failure =
    tally.first.get('fails') ?? (tally.ambiguity || statement.limit ? undefined : tally.unsure.at(0));
  if (failure && (proof || isDisputed(statement, failure))) {
    return open('exact algebra and interval arithmetic disagree', failure);
  }
  if (failure) return { status: 'refuted', cases, point: shrink(statement, failure), unshrunk: failure };
  if (tally.count('not real') > 0) return { ...open(NOT_REAL, tally.first.get('not real')), isNotReal: true };
  if (tally.ambiguity)
    return { ...open(ambiguityText(statement, tally.ambiguity), tally.ambiguity.failing), isAmbiguous: true };
  if (tally.unsure.length > 0)
    return open(
      'it fails on one branch of the root, and there may be others: narrow its range',
      tally.unsure[0],
    );
  const undecided = tally.count('tie', 'unknown');
  if (cases + undecided + tally.count('pole', 'seems to fail') === 0)
    return open(statement.limit && statement.roots?.length ? NO_PATH : NO_POINT);
  if (cases === 0 && tally.count('pole') > 0) return open('the formula divides by 0 at every point tried');
  if (proof && cases > 0) return { status: 'proved', cases, hasPoles: proof.hasPoles };
  if (tally.count('seems to fail') > 0) return open(ESTIMATED, tally.first.get('seems to fail'));
  if (tally.nearlyAdmitted) return open(NEARLY_ADMITTED, tally.nearlyAdmitted);
  if (tally.pastTheSearch) return open(FAR_OUT, tally.pastTheSearch);
  const tie = tally.touch ?? suspectTie(statement, tally, cells);
  if (tie) return open('the two sides agree to every digit computed, and the comparison is strict', tie);
  const kink = kinkOutOfReach(statement, tally);
  if (kink)
    return open('the derivative at a kink could not be worked out, and the comparison is strict', kink);
  const held = tally.first.get('holds');
  if (held && mayHideABranch(statement, held)) return open(OTHER_BRANCHES, held);
  if (tally.undecided) return open(statement.limit ? NO_LIMIT_FOUND : NOT_COMPARED, tally.undecided);
  if (tally.hasGap)
    return {
      ...open('the points found to meet the assumptions all lie in a corner of the domain'),
      isCorner: true,
    };
  if (cases < LEAST_CASES && tally.count('excluded') > LEAST_CASES * (cases + undecided))
    return open(`too few points were found that meet the assumptions: ${cases + undecided}`);
  if (cases >= DECIDED_SHARE * (cases + undecided)) return { status: 'passed', cases };
  return open(
    `the sides could not be told apart, or evaluated, at ${undecided} of ${cases + undecided} points`,
  );
}

/** A divisor with a kink can be 0 throughout a region, as max(delta - 1, 0) is. That is too much to leave out. */
function inARegionOfPoles(statement: Statement, cells: readonly Cell[]): Point | undefined {
  if (!hasKink(gapOf(statement.claim))) return undefined;
  const all = plainCells(statement, cells);
  const most = Math.max(...all.map((cell) => coordinatesOf(cell).length));
  const widest = all.filter((cell) => coordinatesOf(cell).length === most);
  const poles = [...randomPoints([widest], POLE_DRAWS, 0)].filter(
    (point) => judge(statement, point) === 'pole',
  );
  // One may lie on a true pole by chance.
  if (poles.length < 2) return undefined;
  return [...simplePoints(widest)].findLast((point) => judge(statement, point) === 'pole') ?? poles[0];
}

/**
 * A proof counts only with a point at which the statement has a value, and only if no sample contradicts it.
 * A refutation is always a point that meets the conditions and lies off the poles.
 */
function settleAsGiven(statement: Statement, sampling: Sampling, seeksProof: boolean): Settled {
  const tally = new Tally(statement);
  const cells = simpleCells(statement);
  const doubts: Cell[] = [];
  if (cells.length === 0) return { status: 'inconclusive', cases: 0, reason: EMPTY };
  const proof =
    tally.fails(simplePoints(cells)) || !seeksProof ? undefined : seekProof(statement, tally, doubts);
  const count = Math.ceil((proof ? sampling.check : sampling.search) / (statement.limit ? LIMIT_COST : 1));
  if (!tally.first.has('fails') && count > 0) {
    if (proof) confirm(statement, tally, cells, count, sampling.seed);
    else search(statement, tally, { cells, doubts }, count, sampling.seed);
  }
  const settled = conclude(statement, tally, proof, cells);
  const mayHavePoles = proof ? proof.hasPoles : tally.count('pole') > 0;
  const point = holds(settled) && mayHavePoles ? inARegionOfPoles(statement, cells) : undefined;
  return point ? { status: 'inconclusive', cases: settled.cases, reason: NO_VALUE, point } : settled;
}

export const holds = ({ status }: Settled): boolean => status === 'proved' || status === 'passed';

export const isUndecided = (settled: Settled): boolean =>
  settled.status === 'inconclusive' && settled.reason !== EMPTY;

function twoReadings(
  fixed: readonly string[],
  { cases, point }: Settled & { status: 'refuted' },
  advice: string,
): Settled {
  const reason = `it holds with ${fixed.join(' and ')} fixed, but fails on a path that the conditions admit too. ${advice}`;
  return { status: 'inconclusive', cases, reason, point };
}

type Decide = (statement: Statement) => Settled;

/** A failure on a path stands unless the claim holds with some of the tied symbols constant, or may do so. */
function unlessConstants(failure: Settled & { status: 'refuted' }, ties: Ties, decide: Decide): Settled {
  const readings = ties.fewer().map((each) => ({ ...each, settled: lazy(() => decide(each.statement)) }));
  const holding = readings.find(({ settled }) => holds(settled()));
  if (holding) return twoReadings(holding.fixed, failure, 'For the first reading, give it a value');
  const { cases, point } = failure;
  const open = readings.find(
    ({ fixed, movesTheClaim, settled }) =>
      movesTheClaim &&
      isUndecided(settled()) &&
      fixed.some((name) => isMoving(point.get(name) ?? symbol(name))),
  );
  if (!open) return failure;
  const reason = `it fails on a path that the conditions admit, but could not be decided with ${open.fixed.join(' and ')} fixed. For that reading, put the symbol that follows alone on the left of an equation`;
  return { status: 'inconclusive', cases, reason, point };
}

function settleTied(statement: Statement, ties: Ties, decide: Decide): Settled {
  const fixed = decide(statement);
  const least = fixed.status === 'refuted' || ties.least === statement ? fixed : decide(ties.least);
  if (fixed.status !== 'refuted' && least.status === 'refuted') return unlessConstants(least, ties, decide);
  if (least.status === 'refuted' || ties.optional.length === 0) return least;
  const held = { ...least, heldFixed: ties.optional };
  const moving = ties.loose && decide(ties.loose);
  if (moving?.status === 'proved') return moving;
  if (moving?.status !== 'refuted' || least.status === 'inconclusive') return held;
  return twoReadings(
    ties.optional,
    moving,
    'For the first reading, drop any condition that fixed values meet in the end',
  );
}

/** With `seeksProof` off it only looks for a counterexample. */
export function settleScalars(statement: Statement, sampling: Sampling, seeksProof = true): Settled {
  const ties = tiesOf(statement);
  if (ties) return settleTied(statement, ties, (each) => settleAsGiven(each, sampling, seeksProof));
  const settled = settleAsGiven(ledByRoot(statement), sampling, seeksProof);
  const heldFixed = fixedInFollowers(statement);
  return heldFixed.length > 0 ? { ...settled, heldFixed } : settled;
}
