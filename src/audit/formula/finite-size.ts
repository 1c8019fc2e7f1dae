// An asymptotic formula on a finite problem may lie anywhere between that problem's errors and their limits.

import { eachError } from '../../check/agreement/sample.js';
import type { Piece } from '../../check/formula/read.js';
import { NotApplicable, unlessRefused } from '../../errors.js';
import type { Errors } from '../../model/types.js';
import { mentions } from './read.js';
import type { Sides } from './sides.js';

/** Further from the limit than this share of an error, a problem says nothing of it. */
const MOST_SHIFT = 0.2;
export const AS_FINITE = 'Written in n and d, it would be judged at this very size';

/** How far each error in the formula is from its limit, by the finite-d prediction. Refuses a problem far from the limit. */
export function shiftsOf(piece: Piece, { isAsymptotic, problem, finite, limits }: Sides): Errors {
  const limit = isAsymptotic ? limits() : undefined;
  return eachError((name) => {
    if (!limit || !mentions(piece, [name])) return 0;
    const shift = limit[name] - finite[name];
    if (Math.abs(shift) <= MOST_SHIFT * finite[name]) return shift;
    throw new NotApplicable(
      `too far from the limit to judge an asymptotic formula: at d = ${problem.dim} and n = ${problem.samples}, finite size moves ${name} by over ${100 * MOST_SHIFT}%. ${AS_FINITE}`,
    );
  });
}

/** What the shifts would allow, if the sides move further apart on the way to the limit. Finite size then excuses nothing. */
export function oppositeSlackOf(sides: Sides, errors: Errors, shifts: Errors): number {
  const [left, right] = sides.at(errors);
  const there = unlessRefused(() => sides.at(eachError((name) => errors[name] + shifts[name])));
  const widens = there !== undefined && (there[0] - there[1] - (left - right)) * (left - right) > 0;
  return widens ? sides.spread(errors, shifts) : 0;
}
