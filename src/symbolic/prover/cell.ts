import { type Expr, substitute } from '../../expression/tree.js';

export type Sign = -1 | 0 | 1;

/** The coordinate that tends to 0 from above in a limit. No symbol of a formula can start with `#`. */
export const VANISHING = '##vanishing';

/**
 * A piece of the domain: the symbols as functions of coordinates that range over all positive numbers.
 * `facts` narrow it further, so a cell with facts may be empty.
 */
export interface Cell {
  readonly values: ReadonlyMap<string, Expr>;
  readonly facts: readonly { readonly tree: Expr; readonly sign: Sign }[];
  /** How many splits made it. */
  readonly depth: number;
  /** A sign in many variables is taken as a fact, and not solved for. That is quick, but leaves empty cells. */
  readonly isLazy?: boolean;
}

export const cellOf = (values: ReadonlyMap<string, Expr>): Cell => ({ values, facts: [], depth: 0 });

/** The part of a cell that a change of coordinates covers. */
export function reparametrise(cell: Cell, change: ReadonlyMap<string, Expr>): Cell {
  return {
    ...cell,
    values: new Map([...cell.values].map(([name, tree]) => [name, substitute(tree, change)])),
    facts: cell.facts.map(({ tree, sign }) => ({ tree: substitute(tree, change), sign })),
    depth: cell.depth + 1,
  };
}

export function withFact(cell: Cell, tree: Expr, sign: Sign): Cell {
  return { ...cell, facts: [...cell.facts, { tree, sign }], depth: cell.depth + 1 };
}

/** A sign varies over the cell. The work has to start again in each of `parts`, which together cover it. */
export class Split extends Error {
  constructor(readonly parts: readonly Cell[]) {
    super();
  }
}

/** The formula has no value anywhere in the cell. */
export class NoValue extends Error {
  constructor(readonly why: 'pole' | 'not real') {
    super();
  }
}
