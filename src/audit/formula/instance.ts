// A formula against Theorem 1, at the parameters of one model.

import { Decimal } from 'decimal.js';
import { requirePhase } from '../../check/agreement/region.js';
import { counterexampleAt } from '../../check/formula/counterexample.js';
import { meaningsAt, SAMPLES } from '../../check/formula/decide.js';
import { isRange } from '../../check/formula/declared.js';
import { conditionsAt, judge } from '../../check/formula/judge.js';
import { encloseAt } from '../../check/formula/numerically.js';
import { type Piece, statementOf } from '../../check/formula/read.js';
import { mayBeMet, settle } from '../../check/formula/settle.js';
import { skip } from '../../check/kinds.js';
import type { Outcome } from '../../check/verdict.js';
import { integer, symbol } from '../../expression/build.js';
import { print } from '../../expression/print.js';
import type { Model } from '../../model/types.js';
import { abs } from '../../arithmetic/interval.js';
import { along } from '../../prover/charts.js';
import type { Point } from '../../prover/point.js';
import { accepts, type Comparison, gapOf, type Statement } from '../../prover/statement.js';
import { movesWith } from '../../prover/ties.js';
import { onSpectrum } from '../../theory/spectra.js';
import { hasOwnSymbols } from './read.js';
import { isRidgeless, jumpsWithTheRidge, ridgeless } from './ridgeless.js';
import { exactParametersOf, ROUNDING } from './values.js';

export const OUTSIDE = 'the model does not meet the assumptions';
export const ON_THE_EDGE =
  'the model is too close to the edge of the assumptions to tell whether it meets them';
export const NO_VALUE = 'the formula has no value on the model';
const JUMPS = 'a ridge of 0 stands for the ridgeless limit, and the formula may jump there';
const TWO_LIMITS =
  'a ridge of 0 stands for the ridgeless limit, and only one limit can be taken: give a positive ridge';
const LEAVES_RANGE = `${NO_VALUE}: it sets a parameter outside its range there. For the edge of a range, take a limit`;
const LEAVES_ASSUMPTIONS = `${OUTSIDE} on the way to the limit, where its other parameters stay fixed`;
const WITHOUT_TAIL = "This limit takes away the kernel's tail too. To keep the model's, take lambda -> 0.";
const TOO_CLOSE = 'the sides could not be told apart';

const DIGITS = 60;

const unsure = (reason: string): Outcome => ({ status: 'inconclusive', cases: 0, reason });

/** The error bounds of the model's coefficients leave the gap's sign open. That passes a claim only if they are narrow. */
function withinErrors({ claim, limit }: Statement, point: Point, tolerance: number): Outcome {
  const [gap, side] = [gapOf(claim), claim.left].map((tree) =>
    limit ? undefined : encloseAt(tree, point, DIGITS),
  );
  if (!gap || !side || !accepts(claim, 0)) return unsure(TOO_CLOSE);
  const width = abs(gap).high.toNumber();
  if (width > Math.max(tolerance, ROUNDING) * Math.max(1, abs(side).low.toNumber())) return unsure(TOO_CLOSE);
  const note = `The sides are within ${width.toExponential(1)} of each other, which is all that the model's coefficients are known to.`;
  return { status: 'passed', cases: 1, notes: [note] };
}

function whyOutside(piece: Piece, { conditions, implied = [] }: Statement, point: Point): string {
  const unmet = conditions.filter((each) => conditionsAt({ conditions: [each] }, point) === false);
  if (unmet.every((each) => implied.includes(each))) return LEAVES_RANGE;
  return piece.limit ? LEAVES_ASSUMPTIONS : OUTSIDE;
}

function atPoint(piece: Piece, statement: Statement, point: Point, tolerance: number | undefined): Outcome {
  const isInside = conditionsAt(statement, point);
  if (!isInside) return isInside === false ? skip(whyOutside(piece, statement, point)) : unsure(ON_THE_EDGE);
  const found = judge(statement, point);
  const allowed = tolerance ?? ROUNDING;
  if (found === 'holds') return { status: 'passed', cases: 1 };
  if (found === 'pole' || found === 'not real') return skip(NO_VALUE);
  if (found !== 'fails') return withinErrors(statement, point, allowed);
  const counterexample = counterexampleAt(statement, point);
  // A side may be too small or too large for a double.
  const [left, right] = [counterexample.expected, counterexample.actual].map(
    (side) => new Decimal(side === 'unknown' ? NaN : side),
  );
  const size = Decimal.max(left.abs(), right.abs());
  const isClose = size.isFinite() && left.sub(right).abs().lte(size.mul(allowed));
  if (isClose && accepts(statement.claim, 0)) return { status: 'passed', cases: 1, resolution: allowed };
  // A strict inequality may be lost to a rounded number in it, or to the limit that stands for a ridge of 0.
  if (isClose && (!left.eq(right) || isRidgeless(statement))) return unsure(TOO_CLOSE);
  return {
    status: 'refuted',
    cases: 1,
    counterexample,
    meanings: meaningsAt(piece, point, statement.multiplicities),
  };
}

/** With the model's parameters fixed, the author's own symbols still range over all their values. */
function forAllOwnValues(
  piece: Piece,
  written: Statement,
  values: Point,
  tolerance: number | undefined,
): Outcome {
  const { limit, tie, ranges, roots = [] } = written;
  const moved = limit
    ? [limit.parameter, ...limit.followers.keys()].flatMap((name) => movesWith(tie, name))
    : [];
  const isFixed = (name: string): boolean =>
    !moved.includes(name) && !(name === tie?.whole && ranges.has(tie.part));
  const fixed = [...values]
    .filter(([name]) => isFixed(name))
    .map(([name, right]): Comparison => ({ left: symbol(name), comparator: '=', right }));
  const statement = { ...written, chart: undefined, conditions: [...fixed, ...written.conditions] };
  if (!mayBeMet(statement)) return skip(OUTSIDE);
  const settled = settle(statement, { seed: 0, ...SAMPLES.quick });
  if (settled.status === 'inconclusive') return unsure(settled.reason);
  if (settled.status !== 'refuted') return { status: 'passed', cases: settled.cases };
  const there = settled.multiplicities ? onSpectrum(statement, settled.multiplicities) : statement;
  const outcome = atPoint(piece, there, settled.point, tolerance);
  const isOnlyPoint =
    ranges.size === values.size + roots.flatMap(({ names }) => names).length &&
    roots.every((root) => root.isUnique());
  return outcome.status === 'passed' && (!isOnlyPoint || settled.multiplicities)
    ? unsure(TOO_CLOSE)
    : outcome;
}

/** Throws `NotApplicable` for a model that Theorem 1 does not cover. */
export function onModel(piece: Piece, model: Model, tolerance?: number): Outcome {
  requirePhase(model);
  const given = statementOf(piece);
  const values = new Map([...exactParametersOf(model)].filter(([name]) => given.ranges.has(name)));
  const isRidgeZero = print(values.get('lambda_tilde') ?? integer(1)) === '0';
  const hasNoRidge = !given.limit && isRidgeZero;
  if (hasNoRidge && jumpsWithTheRidge(given)) return unsure(JUMPS);
  const written = hasNoRidge ? ridgeless(given) : given;
  const hasNoValue = (name: string): boolean => piece.vocabulary.ranges.has(name) && !values.has(name);
  if (hasOwnSymbols(piece) || [...given.ranges.keys()].some(hasNoValue))
    return forAllOwnValues(piece, written, values, tolerance);
  const { limit } = written;
  const vanishes = piece.limit && limit?.parameter === 'lambda_tilde' && print(piece.limit.target) === '0';
  const losesTail = vanishes && print(exactParametersOf(model).get('kernel_tail') ?? integer(0)) !== '0';
  if (vanishes && values.has('kernel_tail')) values.set('kernel_tail', integer(0));
  // The model is within the ranges, though a tail that is known only to be near 0 could not show it.
  const moved = limit
    ? [limit.parameter, ...limit.followers.keys()].flatMap((name) => movesWith(written.tie, name))
    : [];
  const conditions = written.conditions.filter(
    (each) => !(written.bounds.includes(each) && isRange(each, written)) || moved.includes(print(each.left)),
  );
  const statement = { ...written, conditions };
  const outcomes = along(values, statement).map((point) => atPoint(piece, statement, point, tolerance));
  const first = (status: Outcome['status']): Outcome | undefined =>
    outcomes.find((each) => each.status === status);
  const outcome = first('refuted') ?? first('inconclusive') ?? first('passed') ?? outcomes[0];
  const needsBoth = isRidgeZero && given.limit && !moved.includes('lambda_tilde');
  if (needsBoth && outcome.reason === NO_VALUE) return unsure(TWO_LIMITS);
  return losesTail ? { ...outcome, notes: [...(outcome.notes ?? []), WITHOUT_TAIL] } : outcome;
}
