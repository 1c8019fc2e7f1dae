// A formula against Theorem 1, at the parameters of one model.

import { requirePhase } from '../../check/agreement/region.js';
import { counterexampleAt, judge } from '../../check/formula/judge.js';
import { type Piece, statementOf } from '../../check/formula/read.js';
import { skip } from '../../check/kinds.js';
import type { Outcome } from '../../check/verdict.js';
import { add, integer, symbol } from '../../expression/build.js';
import { print } from '../../expression/print.js';
import type { Model } from '../../model/types.js';
import { VANISHING } from '../../symbolic/prover/cell.js';
import { along } from '../../symbolic/prover/charts.js';
import { PRINTED } from '../../symbolic/prover/equations.js';
import { exactValue, type Point } from '../../symbolic/prover/point.js';
import { accepts, type Limit, type Statement } from '../../symbolic/prover/statement.js';
import { named, numberOf, parametersOf, ROUNDING } from './values.js';

export const OUTSIDE = 'the model does not meet the assumptions';
export const NO_VALUE = 'the formula has no value on the model';

const RIDGELESS: Limit = { parameter: 'lambda_tilde', paths: [symbol(VANISHING)], followers: new Map() };

function atPoint(statement: Statement, point: Point, tolerance: number): Outcome {
  const found = judge(statement, point);
  if (found === 'excluded') return skip(OUTSIDE);
  if (found === 'holds') return { status: 'passed', cases: 1 };
  if (found !== 'fails')
    return skip(found === 'pole' || found === 'not real' ? NO_VALUE : 'the sides could not be told apart');
  const counterexample = counterexampleAt(statement, point);
  const [left, right] = [counterexample.expected, counterexample.actual].map(Number);
  const isClose =
    Math.abs(left - right) / Math.max(Math.abs(left), Math.abs(right), Number.MIN_VALUE) <= tolerance;
  if (isClose && accepts(statement.claim, 0)) return { status: 'passed', cases: 1, resolution: tolerance };
  // A strict inequality may be lost to rounding, or to the limit that stands for a ridge of 0.
  if (isClose && (left !== right || statement.limit === RIDGELESS))
    return skip('the sides could not be told apart');
  return { status: 'refuted', cases: 1, counterexample };
}

/** Throws an `InputError` for a model that Theorem 1 does not cover. */
export function onModel(piece: Piece, model: Model, tolerance = ROUNDING): Outcome {
  requirePhase(model);
  const [written, numbers] = [statementOf(piece, PRINTED), named(parametersOf(model))];
  const isRidgeless = numbers.lambda_tilde === 0 && written.ranges.has('lambda_tilde');
  const statement = { ...written, limit: written.limit ?? (isRidgeless ? RIDGELESS : undefined) };
  const values = new Map([...statement.ranges.keys()].map((name) => [name, numberOf(numbers[name])]));
  const [ridge, tail] = [values.get('lambda'), values.get('kernel_tail')];
  if (ridge && tail) {
    const whole = add(ridge, tail);
    values.set('lambda_tilde', exactValue(whole, new Map()) ?? whole);
    const vanishes =
      piece.limit && written.limit?.parameter === 'lambda_tilde' && print(piece.limit.target) === '0';
    if (vanishes) values.set('kernel_tail', integer(0));
  }
  const outcomes = along(values, statement.limit).map((point) => atPoint(statement, point, tolerance));
  const first = (status: Outcome['status']): Outcome | undefined =>
    outcomes.find((each) => each.status === status);
  return first('refuted') ?? first('passed') ?? outcomes[0];
}
