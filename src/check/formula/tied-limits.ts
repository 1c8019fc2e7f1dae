// Under a limit the other parameters stay fixed, unless a condition ties them to the one that moves, as
// `lambda <= 1/delta` does. Held fixed they would meet it only in a corner, so the claim must hold on every path it admits.
// The condition may be an assumption, a declaration's bound, or that a root exists.

import { integer, symbol } from '../../expression/build.js';
import { type Expr, symbolsOf } from '../../expression/tree.js';
import { type Cell, VANISHING } from '../../prover/cell.js';
import { admittedCells, isProvable } from '../../prover/prove.js';
import { type Comparison, gapOf, type Statement } from '../../prover/statement.js';
import { movesWith } from '../../prover/ties.js';
import { lossOfRoots, lostAmong, unmetAmong } from './held-fixed.js';
import { conditionsOfRoots } from './other-roots.js';
import { fixedInFollowers, freeSymbolsOf, type Limited, movingIn, relatedBy, withTied } from './related.js';

/** Whether the values that the condition admits change on the way to the limit. */
function isTie(condition: Comparison, statement: Limited): boolean {
  const names = relatedBy([condition], statement);
  if (names.length === 0) return false;
  const ranges = statement.bounds.filter(
    (each) => symbolsOf(gapOf(each)).size === 1 && relatedBy([each], statement).length === 0,
  );
  const hasRoot = (statement.roots ?? []).some((root) =>
    root.names.some((name) => symbolsOf(gapOf(condition)).has(name)),
  );
  const given = [...ranges, ...(hasRoot ? conditionsOfRoots(statement) : [])];
  const loose = withTied({ ...statement, conditions: given }, names);
  if (isProvable({ ...loose, limit: { ...loose.limit, isEventual: true }, claim: condition })) return false;
  const cells = admittedCells({ ...loose, conditions: [...given, condition] }, 'plain', []);
  const moves = (tree?: Expr): boolean => symbolsOf(tree ?? symbol('')).has(VANISHING);
  const isSteady = ({ values, facts, isDoubtful }: Cell): boolean =>
    !isDoubtful && facts.length === 0 && !names.some((name) => moves(values.get(name)));
  return !cells?.every(isSteady);
}

const assumedIn = (statement: Statement): Comparison[] =>
  statement.conditions.filter((each) => !each.isInTheLimit && !conditionsOfRoots(statement).includes(each));

/** Those that the roots relate to any moving parameter. */
function relatedByRoots(statement: Limited, tied: readonly string[]): string[] {
  const all = (statement.roots ?? []).flatMap(({ equations, bounds }) =>
    relatedBy([...equations, ...bounds], statement, [...movingIn(statement), ...tied]),
  );
  return [...new Set(all)];
}

/** The other share of a sum, if an assumption holds back the share that would follow the limit. */
function displaced(statement: Limited): string[] {
  const { tie, limit, ranges, bounds } = statement;
  const [, partner] = movesWith(tie, limit.parameter);
  const isHeldBack = assumedIn(statement).some(
    (each) => !bounds.includes(each) && symbolsOf(gapOf(each)).has(partner),
  );
  if (!tie || !ranges.has(tie.part) || !isHeldBack || admittedCells(statement, 'plain', [])?.length !== 0)
    return [];
  return [limit.parameter === tie.other ? tie.part : tie.other];
}

/** The symbols of the equation for the whole of a tie, if an assumption keeps the other share from giving way. */
function unspared(names: readonly string[], statement: Limited): string[] {
  const { tie, limit } = statement;
  if (!tie || !limit.followers.has(tie.whole) || !names.includes(tie.other)) return [];
  const isStuck = admittedCells(withTied(statement, names), 'plain', [])?.length === 0;
  return isStuck ? fixedInFollowers(statement).filter((name) => !names.includes(name)) : [];
}

/** With all that has to move once these do, as `sigma` has to with `mu` where `sigma <= mu`. */
function withForced(names: readonly string[], statement: Limited): string[] {
  if (names.length === 0) return [];
  const loose = withTied(statement, names);
  const related = assumedIn(statement).filter((each) => relatedBy([each], statement, names).length > 0);
  const unmet = related.length > 0 ? unmetAmong(related, loose) : [];
  const ofRoots = unmet.length === 0 ? relatedByRoots(statement, names) : [];
  const more = [
    ...unmet.flatMap((each) => relatedBy([each], statement, names)),
    ...(ofRoots.length > 0 && lossOfRoots(loose) === 'all' ? ofRoots : []),
  ];
  if (more.length === 0) more.push(...unspared(names, statement));
  return more.length > 0 ? withForced([...names, ...more], statement) : [...new Set(names)];
}

/** With all that the conditions would let move once these do. */
function withAllowed(names: readonly string[], statement: Limited): string[] {
  const assumed = assumedIn(statement).flatMap((each) => relatedBy([each], statement, names));
  if (assumed.length > 0) return withAllowed([...names, ...assumed], statement);
  const ofRoots = relatedByRoots(statement, names);
  return ofRoots.length > 0 && lossOfRoots(withTied(statement, names)) !== 'none'
    ? withAllowed([...names, ...ofRoots], statement)
    : [...new Set(names)];
}

interface Fewer {
  readonly statement: Statement;
  readonly fixed: readonly string[];
  /** Some symbol of the claim is among those that still move. */
  readonly movesTheClaim: boolean;
}

const MOST_FORCED = 4;

const subsetsOf = (names: readonly string[]): string[][] =>
  names.reduce<string[][]>((all, name) => [...all, ...all.map((each) => [...each, name])], [[]]);

/** Each largest set of these that can be held at any values, with the others meeting the conditions alone. */
function fewerOf(forced: readonly string[], unmet: readonly Comparison[], statement: Limited): Fewer[] {
  const found: Fewer[] = [];
  const inTheClaim = freeSymbolsOf([statement.claim], statement);
  const sets = forced.length > MOST_FORCED ? forced.map((name) => [name]) : subsetsOf(forced);
  for (const fixed of sets.toSorted((a, b) => b.length - a.length)) {
    const isWithin = found.some((each) => fixed.every((name) => each.fixed.includes(name)));
    if (isWithin || fixed.length === 0 || fixed.length === forced.length) continue;
    const others = forced.filter((name) => !fixed.includes(name));
    const moving = withTied(statement, others);
    const movesTheClaim = others
      .flatMap((name) => movesWith(statement.tie, name))
      .some((name) => inTheClaim.includes(name));
    const areFree = ({ values }: Cell): boolean => {
      const coordinates = fixed.flatMap((name) => [...symbolsOf(values.get(name) ?? integer(0))]);
      return new Set(coordinates).size >= fixed.length && !coordinates.includes(VANISHING);
    };
    const hasOneMoving = (tie: Comparison): boolean =>
      relatedBy([tie], statement).some((name) => others.includes(name));
    if (unmet.every(hasOneMoving) && (admittedCells(moving, 'plain', [])?.some(areFree) ?? true))
      found.push({ statement: moving, fixed, movesTheClaim });
  }
  return found;
}

export interface Ties {
  /** The statement in which only those parameters move that have to. */
  readonly least: Statement;
  /** Those that the conditions relate to the limit, and that can stay fixed all the same. */
  readonly optional: readonly string[];
  /** The statement in which they move too. Absent if their ties only say how far along the limit is, as `delta > mu` does. */
  readonly loose?: Statement;
  /** Statements in which fewer of those that have to move do so, as only `lambda` does in `lambda <= C/delta`. */
  readonly fewer: () => Fewer[];
}

export function tiesOf(given: Statement): Ties | undefined {
  const { limit } = given;
  if (!limit) return undefined;
  const statement = { ...given, limit };
  const ties = assumedIn(statement).filter((each) => isTie(each, statement));
  const ofRoots = relatedByRoots(statement, []);
  const loss = ofRoots.length > 0 ? lossOfRoots(statement) : 'none';
  const shares = displaced(statement);
  if (ties.length === 0 && loss === 'none' && shares.length === 0) return undefined;

  const namesIn = (all: readonly Comparison[]): string[] =>
    all.flatMap((each) => relatedBy([each], statement));
  const unmet = ties.length > 0 ? [...unmetAmong(ties, statement), ...lostAmong(ties, statement)] : [];
  const forced = withForced([...shares, ...namesIn(unmet), ...(loss === 'all' ? ofRoots : [])], statement);
  const isParameter = (side: Expr): boolean => side.kind === 'symbol' && side.name === limit.parameter;
  const boundsTheLimit = ({ left, right }: Comparison): boolean =>
    isParameter(left) || (isParameter(right) && left.kind !== 'symbol');
  const open = [
    ...namesIn(ties.filter((each) => !boundsTheLimit(each))),
    ...(loss === 'some' ? ofRoots : []),
  ];
  const allowed = forced.length + open.length > 0 ? withAllowed([...forced, ...open], statement) : [];
  return {
    least: forced.length > 0 ? withTied(statement, forced) : given,
    optional: [...new Set([...allowed, ...namesIn(ties), ...fixedInFollowers(statement)])].filter(
      (name) => !forced.includes(name),
    ),
    loose: allowed.length > forced.length ? withTied(statement, allowed) : undefined,
    fewer: () => fewerOf(forced, unmet, statement),
  };
}
