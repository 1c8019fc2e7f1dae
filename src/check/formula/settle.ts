// Decides one statement: by a proof, by a counterexample, or by the points that were tried.

import type { Statement } from '../../prover/statement.js';
import { hasSequences } from '../../theory/spectra.js';
import { onEveryReading } from './other-limits.js';
import { missingRootText } from './other-roots.js';
import { coordinatesOf, simpleCells } from './points.js';
import { inMoments } from './proofs.js';
import { ledByRoot } from './root-limits.js';
import { withEqualRoots } from './roots.js';
import { EMPTY, holds, type Sampling, type Settled, settleScalars } from './settle-scalars.js';
import { settleSpectra } from './settle-spectra.js';
import { tiesOf } from './tied-limits.js';

export type { Sampling, Settled };

const asWritten = (statement: Statement): Statement => ({
  ...statement,
  conditions: statement.conditions.filter((each) => !statement.implied?.includes(each)),
  implied: [],
});

const ON_A_FACE =
  'it sets a parameter outside its range everywhere but on an edge of the domain, and holds only there';

/** Whether keeping what `at` sets within its range takes a dimension from the domain, as `sigma=-sigma` does. */
function leavesAFace(statement: Statement): boolean {
  if (!statement.implied?.length || statement.limit || statement.isOfEquivalents || hasSequences(statement))
    return false;
  const [narrow, wide] = [statement, asWritten(statement)].map((each) =>
    Math.max(...simpleCells(each).map((cell) => coordinatesOf(cell).length)),
  );
  return narrow < wide && statement.implied.every(({ comparator }) => comparator !== '=');
}

/** Outside its range, as with no ridge, a root may be missing on half of the domain. No search covers all spectra. */
function whyRootsMayBeLost(statement: Statement): string | undefined {
  const missing = missingRootText(statement);
  if (missing)
    return `it sets a parameter outside its range, and so there are points where ${missing}. Take a limit instead`;
  return statement.roots && hasSequences(statement)
    ? 'it sets a parameter outside its range, where an equation may have no root. Take a limit instead'
    : undefined;
}

function settleFirstReading(given: Statement, sampling: Sampling): Settled {
  const statement = withEqualRoots(given);
  const settled = hasSequences(statement)
    ? settleSpectra(statement, sampling)
    : settleScalars(statement, sampling);
  if (
    holds(settled) &&
    leavesAFace(given) &&
    settleFirstReading(asWritten(given), sampling).status === 'refuted'
  )
    return { status: 'inconclusive', cases: settled.cases, reason: ON_A_FACE };
  if (settled.status !== 'inconclusive' || settled.reason !== EMPTY || !given.implied?.length) return settled;
  if (given.isOfEquivalents)
    return { ...settled, reason: 'an inverse or a resolvent in it exists nowhere in the domain' };
  // Algebra can still hold outside the domain, but a failure there is none of the theory's.
  const outside = settleFirstReading(asWritten(given), sampling);
  const reason = holds(outside) ? whyRootsMayBeLost(asWritten(given)) : undefined;
  if (reason) return { ...settled, reason };
  if (outside.status !== 'refuted') return { ...outside, isOutside: true };
  return { ...settled, reason: 'it is evaluated only at parameters that lie outside their ranges' };
}

export function settle({ otherLimits = [], ...statement }: Statement, sampling: Sampling): Settled {
  return onEveryReading(
    settleFirstReading(statement, sampling),
    statement.limit ? otherLimits : [],
    (limit) => settleFirstReading({ ...statement, limit }, sampling),
  );
}

/** False only if the algebra shows that no point, and no path, meets the conditions. */
export function mayBeMet(given: Statement): boolean {
  const statement = asWritten(given);
  if (!hasSequences(statement)) {
    if (simpleCells(ledByRoot(statement)).length > 0) return true;
    const ties = tiesOf(statement);
    return simpleCells(ties?.loose ?? ties?.least ?? statement).length > 0;
  }
  const free = statement.limit
    ? undefined
    : inMoments({ ...statement, claim: statement.conditions[0] ?? statement.claim });
  return !free || simpleCells(free).length > 0;
}
