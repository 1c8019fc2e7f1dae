// A derivative is partial: an assumption only picks the points where it is taken. But under "b = a^2" an author may mean
// b to follow a, so such a derivative is refused where its notation, or its being 0, suggests that.

import { InputError } from '../../errors.js';
import { print } from '../../expression/print.js';
import { type Call, type Expr, nodes } from '../../expression/tree.js';
import { type Comparison, gapOf } from '../../prover/statement.js';
import { movesWith } from '../../prover/ties.js';
import type { ParametersOf, Piece } from './read.js';
import { printComparison } from './relations.js';
import { structureOf } from './structure.js';

interface Derivative {
  readonly variable: Expr;
  readonly mark: Call['mark'];
  /** The variable's parameter, and then the one that the theory ties to it. */
  readonly moving: readonly string[];
  /** Whether the quantity changes with a parameter. */
  readonly mattersTo: (name: string) => boolean;
  /** The quantity does not depend on the variable. */
  readonly isConstant: boolean;
}

function derivativesOf({ claim, vocabulary }: Piece, parametersOf: ParametersOf): Derivative[] {
  const { tie } = structureOf(vocabulary.theory);
  return nodes(gapOf(claim)).flatMap((node) => {
    if (node.kind !== 'call' || node.name !== 'diff' || node.args.length < 2) return [];
    const [quantity, variable] = node.args;
    const [name] = parametersOf(variable);
    const inside = parametersOf(quantity);
    const mattersTo = (each: string): boolean => movesWith(tie, each).some((moved) => inside.has(moved));
    const moving = movesWith(tie, name);
    return { variable, mark: node.mark, moving, mattersTo, isConstant: !mattersTo(name) };
  });
}

interface Link {
  readonly equation: Comparison;
  /** The parameter that the equation would move. */
  readonly other: string;
}

/** The first of the equations that ties the variable to something in the quantity, directly or through the others. */
function linkOf(
  { moving, mattersTo }: Derivative,
  equations: readonly Comparison[],
  parametersOf: ParametersOf,
): Link | undefined {
  const reached = new Set(moving.slice(0, 1));
  for (const name of reached) {
    for (const equation of equations) {
      const tied = [...parametersOf(gapOf(equation))].filter((each) => !moving.slice(1).includes(each));
      if (!tied.includes(name)) continue;
      const other = tied.find((each) => !moving.includes(each) && mattersTo(each));
      if (other !== undefined) return { equation, other };
      for (const each of tied) reached.add(each);
    }
  }
  return undefined;
}

/** "a = …" names the point of a derivative in a, unless that is 0 at every point. But "b = a" gives b. */
function namesThePoint({ left, right }: Comparison, { variable, isConstant }: Derivative): boolean {
  const [isLeft, isRight] = [left, right].map((side) => print(side) === print(variable));
  return !isConstant && (isLeft || (isRight && left.kind !== 'symbol'));
}

const equationsOf = ({ assume }: Piece): Comparison[] =>
  assume.filter(({ comparator }) => comparator === '=');

export function requireUntied(piece: Piece, parametersOf: ParametersOf): void {
  const equations = equationsOf(piece);
  for (const derivative of equations.length > 0 ? derivativesOf(piece, parametersOf) : []) {
    if (derivative.mark !== 'd' && !derivative.isConstant) continue;
    const ties = equations.filter((equation) => !namesThePoint(equation, derivative));
    const link = linkOf(derivative, ties, parametersOf);
    if (!link) continue;
    const { equation, other } = link;
    throw new InputError(
      `under ${printComparison(equation)} this derivative has two readings: with ${other} held fixed, or following ${print(derivative.variable)}. ` +
        `${derivative.isConstant ? 'It is 0' : 'Write \\partial'} for the first. For the second, define ${other} by let or solve, or set it with at inside the derivative`,
    );
  }
}

/** Says which equation was taken to name the point of a derivative, where it might have been a path. */
export function pointNotes(piece: Piece, parametersOf: ParametersOf): string[] {
  const equations = equationsOf(piece);
  const notes = (equations.length > 0 ? derivativesOf(piece, parametersOf) : []).flatMap((derivative) => {
    const ties = equations.filter((each) => derivative.mark === 'd' || !namesThePoint(each, derivative));
    const link = linkOf(derivative, ties, parametersOf);
    return link
      ? `The derivative in ${print(derivative.variable)} holds ${link.other} fixed: ${printComparison(link.equation)} only says where it is taken.`
      : [];
  });
  return [...new Set(notes)];
}
