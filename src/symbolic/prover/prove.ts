import { integer, subtract, symbol } from '../../expression/build.js';
import type { Expr } from '../../expression/tree.js';
import { attempt } from './budget.js';
import { type Cell, NoValue } from './cell.js';
import { type Chart, chartsFor, domainCells } from './charts.js';
import { explore, type Region, Transcendental } from './region.js';
import { sign } from './signs.js';
import { claimHolds, type Comparison, isTrue, type Statement } from './statement.js';

/** Operations for one try at a proof, and for cutting the domain into cells. A million take about half a second. */
const BUDGET = { proof: 1_500_000, cells: 400_000 };
const MAX_DOUBTS = 6;

export interface Proof {
  /** The claim holds wherever it has a value. Whether it has one anywhere is for the caller to show. */
  readonly proved: boolean;
  /** Cells where no certificate was found: the places to look for a counterexample. */
  readonly doubts: readonly Cell[];
  /** Cells where the claim has no value. */
  readonly gaps: readonly { readonly cell: Cell; readonly why: NoValue['why'] }[];
}

/** False only if the conditions fail on the whole cell. Ignoring one that is not algebraic just asks more of a proof. */
function admits(region: Region, conditions: readonly Comparison[]): boolean {
  return conditions.every((condition) => {
    try {
      return isTrue(region, condition);
    } catch (error) {
      if (error instanceof Transcendental || error instanceof NoValue) return error instanceof Transcendental;
      throw error;
    }
  });
}

/** δ − 1, if δ occurs. Most of the theory changes its nature where that changes sign. */
export const threshold = ({ ranges }: Statement): Expr[] =>
  ranges.has('delta') ? [subtract(symbol('delta'), integer(1))] : [];

/** Cells that cover the conditions, cut where a boundary changes sign. Null if that is past the budget. */
export function admittedCells(
  statement: Statement,
  chart: Chart,
  boundaries: readonly Expr[],
): Cell[] | null {
  const cut = (region: Region): boolean => {
    if (!admits(region, statement.conditions)) return false;
    for (const boundary of boundaries) sign(region, region.value(boundary));
    return true;
  };
  return attempt(BUDGET.cells, () =>
    [...explore(domainCells(statement, chart), cut)].flatMap(([cell, found]) =>
      found === false ? [] : [cell],
    ),
  );
}

/** True only on proof that nothing meets the conditions. */
export const isVacuous = (statement: Statement): boolean =>
  chartsFor(statement).some((chart) => admittedCells(statement, chart, [])?.length === 0);

function proveIn(statement: Statement, chart: Chart, boundaries: readonly Expr[]): Proof {
  const [doubts, gaps]: [Cell[], Proof['gaps'][number][]] = [[], []];
  const work = (region: Region): boolean => {
    if (!admits(region, statement.conditions)) return true;
    for (const boundary of boundaries) sign(region, region.value(boundary));
    return claimHolds(region, statement);
  };
  const finished = attempt(BUDGET.proof, () => {
    for (const [cell, found] of explore(domainCells(statement, chart), work)) {
      if (found instanceof NoValue) gaps.push({ cell, why: found.why });
      else if (!found && doubts.push(cell) === MAX_DOUBTS) break;
    }
    return true;
  });
  return { proved: finished === true && doubts.length === 0, doubts, gaps };
}

/** Tries for a proof in ever more laborious ways, until the caller has seen enough. */
export function* proofs(statement: Statement): Generator<Proof> {
  const [best, ...others] = chartsFor(statement);
  yield proveIn(statement, best, []);
  if (threshold(statement).length > 0) yield proveIn(statement, best, threshold(statement));
  for (const chart of others) yield proveIn(statement, chart, []);
}

/** One try, for a side question. */
export function isProvable(statement: Statement): boolean {
  return proveIn(statement, chartsFor(statement)[0], []).proved;
}
