// Which parameters move in a limit, and which of the others a condition relates to them.

import { print } from '../../expression/print.js';
import { type Expr, symbolsOf } from '../../expression/tree.js';
import { VANISHING } from '../../prover/cell.js';
import { type Comparison, gapOf, type Limit, type Statement } from '../../prover/statement.js';
import { membersOf, movesWith } from '../../prover/ties.js';

export type Limited = Statement & { readonly limit: Limit };

export const movingIn = ({ limit, tie }: Limited): string[] =>
  [limit.parameter, ...limit.followers.keys()].flatMap((name) => movesWith(tie, name));

const symbolsIn = (trees: readonly Expr[]): string[] => trees.flatMap((tree) => [...symbolsOf(tree)]);

/** A root stands for all that its own conditions depend on, and a moving parameter for all that its path does. */
export function freeSymbolsOf(
  conditions: readonly Comparison[],
  { roots = [], limit, tie }: Limited,
): string[] {
  const found = new Set(symbolsIn(conditions.map(gapOf)));
  const bring = (names: readonly string[]): void => names.forEach((name) => found.add(name));
  for (const { names, equations, bounds } of roots.toReversed()) {
    if (!names.some((name) => found.has(name))) continue;
    bring(symbolsIn([...equations, ...bounds].map(gapOf)));
    for (const name of names) found.delete(name);
  }
  for (const [name, formula] of [...limit.followers].toReversed()) {
    const [, partner] = movesWith(tie, name);
    if (found.has(name) || found.has(partner)) bring(symbolsIn([formula]));
    if (found.has(partner)) bring(membersOf(tie));
  }
  if (found.has(limit.parameter)) bring(symbolsIn(limit.paths));
  return [...found].filter((name) => name !== VANISHING);
}

/** Where an equation gives the whole of a tie, the other share gives way to keep this one in its range. */
function isRangeOfShare(condition: Comparison, { tie, limit, bounds }: Limited): boolean {
  if (!tie || !limit.followers.has(tie.whole) || !bounds.includes(condition)) return false;
  return print(condition.left) === tie.part && print(condition.right) === '0';
}

/** Where an equation gives the whole of a tie, one share moves the other. */
function movedBy(name: string, { tie, limit }: Limited): string[] {
  if (name === tie?.other && limit.followers.has(tie.whole)) return [name, tie.part];
  return name === tie?.whole ? [name] : movesWith(tie, name);
}

/** The fixed parameters that some conditions relate to moving ones, or else to those of `among`. */
export function relatedBy(
  conditions: readonly Comparison[],
  statement: Limited,
  among?: readonly string[],
): string[] {
  const { tie, limit, ranges } = statement;
  const moving = movingIn(statement);
  const names = conditions.every((each) => isRangeOfShare(each, statement))
    ? membersOf(tie)
    : freeSymbolsOf(conditions, statement);
  const sources = among?.flatMap((name) => movedBy(name, statement)) ?? moving;
  if (names.length < 2 || !names.some((name) => sources.includes(name))) return [];
  const hasBoth = tie && names.includes(tie.part) && names.includes(tie.whole);
  const parts = names.flatMap((name) =>
    name === tie?.whole && (hasBoth || !moving.includes(name)) ? membersOf(tie) : [name],
  );
  const taken = [...moving, ...(among ?? []), ...(limit.inTarget ?? [])];
  return parts.filter((name) => ranges.has(name) && !taken.includes(name));
}

/** Those that the equation of a follower would let move in its place, as `mu = lambda*delta` would `lambda`. */
export function fixedInFollowers(statement: Statement): string[] {
  const { limit, ranges } = statement;
  if (!limit) return [];
  const moving = movingIn({ ...statement, limit });
  const names = new Set(symbolsIn([...limit.followers.values()]));
  return [...names].filter((name) => ranges.has(name) && !moving.includes(name));
}

/** The statement with these parameters, and its roots, free to move. */
export function withTied(statement: Limited, names: readonly string[]): Limited {
  const roots = (statement.roots ?? []).flatMap((root) => root.names);
  return { ...statement, limit: { ...statement.limit, tied: new Set([...names, ...roots]) } };
}
