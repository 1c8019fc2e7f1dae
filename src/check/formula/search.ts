// The search for a counterexample to a statement that has no proof.

import type { Cell } from '../../prover/cell.js';
import { admittedCells, threshold } from '../../prover/prove.js';
import { accepts, type Statement } from '../../prover/statement.js';
import { balancedPaths } from './balances.js';
import { crossings } from './crossings.js';
import { closestCalls, closestJumps } from './descent.js';
import { extremeFailure, pastTheSearch } from './extremes.js';
import { judge, judgeSample, meetsConditions, seemsToTouch } from './judge.js';
import {
  boundaryCells,
  centreOf,
  coordinatesOf,
  diagonalPoints,
  plainCells,
  randomPoints,
  simplePoints,
} from './points.js';
import { acrossTheWindow, atExtremeRates, atPowerRates, towardsEdges } from './rates.js';
import type { Tally } from './tally.js';
import { seekThinParts } from './thin-parts.js';

/** The cells in which crossings, closest calls and extremes are sought. */
const SEARCHED_CELLS = 3;
/** Each part of the domain gets up to this many draws to show a point of its own. */
const DRAWS = { perCell: 2, ifDoubtful: 24, cells: 60 };

const dimensionOf = (cell: Cell): number => coordinatesOf(cell).length;
const widestFirst = (cells: readonly Cell[]): Cell[] =>
  cells.toSorted((a, b) => dimensionOf(b) - dimensionOf(a));

/** Draws from each cell by itself. Points from a corner say nothing of a wider cell in which none could be found. */
function cover(statement: Statement, tally: Tally, cells: readonly Cell[], seed: number): void {
  let reached = -1;
  let missed = -1;
  for (const cell of widestFirst(cells).slice(0, DRAWS.cells)) {
    const isSure = !cell.isDoubtful && cell.facts.length === 0;
    const before = tally.count('holds', 'tie');
    for (let round = 0; round < (isSure ? 1 : DRAWS.ifDoubtful / DRAWS.perCell); round++) {
      if (tally.fails(randomPoints([[cell]], DRAWS.perCell, seed + round))) return;
      if (tally.count('holds', 'tie') > before) break;
    }
    if (tally.count('holds', 'tie') > before) reached = Math.max(reached, dimensionOf(cell));
    else if (!isSure) missed = Math.max(missed, dimensionOf(cell));
  }
  tally.hasGap = missed > reached && reached >= 0;
}

/** Looks where random points would not: at the zeros of the formula's parts, and where it comes closest to failing. */
function seekWindows(statement: Statement, tally: Tally, cells: readonly Cell[], most: number): void {
  const searched = widestFirst(cells).slice(0, SEARCHED_CELLS);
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
  for (const cell of searched)
    if (!tally.fails(closestCalls(statement, cell))) tally.fails(closestJumps(statement, cell));
}

/** A strict comparison fails where its sides meet, which is too thin a set for any draw to hit unless it is solved for. */
function seekMeetings(statement: Statement, tally: Tally, cells: readonly Cell[], seed: number): void {
  if (statement.limit || accepts(statement.claim, 0)) return;
  const meeting = { ...statement.claim, comparator: '=' } as const;
  for (const cell of widestFirst(cells).slice(0, SEARCHED_CELLS)) {
    const thin = { ...cell, equations: [...(cell.equations ?? []), meeting] };
    for (const point of [centreOf(thin), ...randomPoints([[thin]], 2 * DRAWS.perCell, seed)]) {
      if (!point.solves?.includes(meeting) || !meetsConditions(statement, point)) continue;
      if (judge(statement, point) === 'fails' && tally.fails([point])) return;
      tally.touch ??= point;
    }
  }
}

/** `cells` have simple points, and `doubts` are where a proof stopped. */
export function search(
  statement: Statement,
  tally: Tally,
  { cells, doubts }: Record<'cells' | 'doubts', readonly Cell[]>,
  count: number,
  seed: number,
): void {
  const named = boundaryCells(statement);
  const anywhere = plainCells(statement, cells);
  const widest = widestFirst(anywhere).slice(0, SEARCHED_CELLS);
  const paths = widest.flatMap(atPowerRates);
  const centres = named.flatMap((group) => group.slice(0, 3).map(centreOf));
  if (tally.fails(centres) || tally.fails(diagonalPoints(statement)) || tally.fails(simplePoints(paths)))
    return;
  const sides = admittedCells(statement, 'plain', threshold(statement)) ?? [];
  const groups = [anywhere, sides, cells, doubts, ...named, paths];
  if (tally.fails(randomPoints(groups, count, seed), judgeSample)) return;
  const steps = [
    () => seekWindows(statement, tally, anywhere, count / 3),
    () => seekThinParts(statement, tally),
    () => cover(statement, tally, anywhere, seed),
    () => seekMeetings(statement, tally, anywhere, seed),
    ...widest.map((cell) => () => tally.fails(balancedPaths(statement, cell), judgeSample)),
    () => tally.fails(widest.flatMap(atExtremeRates).map(centreOf), judgeSample),
    ...widest.map(
      (cell) => () =>
        tally.fails(
          towardsEdges(cell, (path) => meetsConditions(statement, path)),
          judgeSample,
        ),
    ),
    () => widest.length > 0 && tally.fails(acrossTheWindow(statement, widest[0]), judgeSample),
    ...widest.map((cell) => () => tally.fails([extremeFailure(statement, cell) ?? []].flat())),
    ...widest.map((cell) => () => (tally.pastTheSearch ??= pastTheSearch(statement, cell))),
  ];
  for (const step of steps) if (!tally.first.has('fails')) step();
}

/** Checks a proof on random points, and finds one at which the statement has a value. */
export function confirm(
  statement: Statement,
  tally: Tally,
  cells: readonly Cell[],
  count: number,
  seed: number,
): void {
  const anywhere = plainCells(statement, cells);
  const sides = admittedCells(statement, 'plain', threshold(statement)) ?? [];
  const groups = [anywhere, sides, ...(tally.count('excluded') === 0 ? [] : [cells])];
  const fails = tally.fails(randomPoints(groups, count, seed), judgeSample);
  if (!fails && tally.count('holds') === 0) seekWindows(statement, tally, anywhere, count / 3);
}
