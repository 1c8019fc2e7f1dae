// A given model as a point of a job's domain.

import { skip } from '../../check/kinds.js';
import type { Outcome } from '../../check/verdict.js';
import { InputError } from '../../errors.js';
import type { Model } from '../../model/types.js';
import { stream } from '../../numeric/random.js';
import { samplesAt } from '../../theory/asymptotic.js';
import { clamp, type Point, POSITIVE } from './domain.js';
import type { Hearing } from './job.js';

/** `values` are the model's, and the rest is drawn. The protocol has no 0, so that is sent as the least positive value. */
export function pointWith(values: Partial<Point>, { domain, context }: Hearing): Point {
  const fixed = Object.entries(values).flatMap(([name, value]) =>
    value === undefined ? [] : [[name, clamp(value, POSITIVE.range)]],
  );
  const point = domain.draw(stream(context.seed), 0, Object.fromEntries(fixed) as Point);
  if (!point) throw new InputError('the model is outside the assumptions, or the range of this job');
  return point;
}

/** Skips a model that cannot be prepared. Unlike that, a command that cannot be run stays an error. */
export async function ifItApplies<T>(
  prepare: () => T,
  ask: (prepared: T) => Promise<Outcome>,
): Promise<Outcome> {
  let prepared: T;
  try {
    prepared = prepare();
  } catch (error) {
    if (error instanceof InputError) return skip(error.message);
    throw error;
  }
  return ask(prepared);
}

/** The model's own n, or else what its phase and δ give in `dim` dimensions. */
export const samplesIn = ({ samples, delta, phase }: Model, dim: number): number =>
  samples ?? samplesAt(delta, phase, dim);
