// An author's symbol may be one parameter scaled by another, as a ridge is by n. When that other one moves, either the
// author's symbol stays fixed or the theory's parameter does. It is the theory's that we hold.

import { InputError } from '../../errors.js';
import { symbol } from '../../expression/build.js';
import { print } from '../../expression/print.js';
import { type Expr, nodes, symbolsOf } from '../../expression/tree.js';
import { gapOf } from '../../prover/statement.js';
import { movesWith } from '../../prover/ties.js';
import type { ParametersOf, Piece } from './read.js';
import { structureOf } from './structure.js';

interface Motion {
  readonly parameters: readonly string[];
  /** What is watched as they move. */
  readonly trees: readonly Expr[];
}

function motionsOf({ claim, assume, limit }: Piece, parametersOf: ParametersOf): Motion[] {
  const sides = [claim, ...assume].flatMap(({ left, right }) => [left, right]);
  const inside = sides.flatMap(nodes).flatMap((node): Motion[] => {
    if (node.kind !== 'call' || !['diff', 'at'].includes(node.name)) return [];
    const [quantity, ...variables] = node.args;
    const moved = [...variables, ...Object.keys(node.keywords ?? {}).map(symbol)];
    return [{ parameters: moved.flatMap((each) => [...parametersOf(each)]), trees: [quantity] }];
  });
  if (!limit) return inside;
  // An equation says how its parameters move.
  const equations = assume.filter(({ comparator }) => comparator === '=').map(gapOf);
  const parameters = [...parametersOf(limit.subject)];
  const tied = equations
    .map((each) => [...parametersOf(each)])
    .filter((names) => names.some((name) => parameters.includes(name)));
  return [...inside, { parameters: [...parameters, ...tied.flat()], trees: sides }];
}

/** Where the scaled symbol takes the parameter's own name, its author is as likely to mean that it stays fixed. */
export function requireUnscaled(piece: Piece, parametersOf: ParametersOf): void {
  const { vocabulary } = piece;
  const { tie } = structureOf(vocabulary.theory);
  for (const name of vocabulary.ranges.keys()) {
    const definition = vocabulary.definitionOf(name);
    if (!definition) continue;
    const isOwn = (each: string): boolean => movesWith(tie, name).includes(each);
    const parts = [...parametersOf(symbol(name))];
    if (!parts.some(isOwn)) continue;
    for (const { parameters, trees } of motionsOf(piece, parametersOf)) {
      const scale = parameters.find((each) => parts.includes(each));
      const isWatched = trees.some((tree) => [...parametersOf(tree)].some(isOwn));
      if (scale === undefined || parameters.some(isOwn) || !isWatched) continue;
      throw new InputError(
        `as ${scale} moves, this has two readings: your ${name} stays fixed, or the theory's does. ` +
          `For the second, give ${print(definition.tree)} another name. For the first, declare a new symbol in place of the map, ` +
          `and set the theory's ${name} to a formula in it with at`,
      );
    }
  }
}

/** Names what stays fixed in a ratio that a limit is in, and each symbol of the author's that moves though a part of it stays. */
export function rescaledNotes(
  { claim, assume, limit, vocabulary }: Piece,
  parametersOf: ParametersOf,
): string[] {
  if (!limit) return [];
  const [, ...below] = parametersOf(limit.subject);
  if (below.length > 0) {
    const held = below.filter(
      (name) =>
        !assume.some((each) => parametersOf(gapOf(each)).size > 1 && parametersOf(gapOf(each)).has(name)),
    );
    return held.length > 0 ? [`In the limit, these are held fixed: ${held.join(', ')}.`] : [];
  }
  const equated = assume.flatMap((each) => (each.comparator === '=' ? [...parametersOf(gapOf(each))] : []));
  const moving = parametersOf(limit.subject);
  const written = [claim, ...assume].flatMap((each) => [...symbolsOf(gapOf(each))]);
  return [...new Set(written)].flatMap((name) => {
    // What a `let` defines is plainly no parameter.
    const tree =
      vocabulary.names().get(name)?.kind === 'map' ? vocabulary.definitionOf(name)?.tree : undefined;
    if (tree?.kind !== 'binary' || ![tree.left, tree.right].every(({ kind }) => kind === 'symbol')) return [];
    const parts = [...parametersOf(symbol(name))];
    const isScaled = parts.length === 2 && parts.filter((each) => moving.has(each)).length === 1;
    const isFree = !parts.some((each) => equated.includes(each));
    return isScaled && isFree ? [`In the limit, ${name} is not held fixed: it is ${print(tree)}.`] : [];
  });
}
