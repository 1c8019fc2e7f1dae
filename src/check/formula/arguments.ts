// A function's parameter may have the name of a symbol on which its body depends through other quantities, as in
// `V(lambda) = test`. The argument then sets that symbol too.

import { InputError } from '../../errors.js';
import { type Expr, nodes, symbolsOf } from '../../expression/tree.js';
import { movesWith } from '../../prover/ties.js';
import { tieKnownTo } from './structure.js';
import type { Vocabulary } from './vocabulary.js';

export interface Parameter {
  readonly name: string;
  /** As it stands in the body. */
  readonly formal: Expr;
  /** What the name means outside the function, if anything. */
  readonly outside?: Expr;
}

/** The symbols of a tree, with those of each quantity in it. */
export function reachedFrom(tree: Expr, vocabulary: Vocabulary): Set<string> {
  const names = new Set(symbolsOf(tree));
  for (const name of names) {
    const definition = vocabulary.quantity(name);
    for (const each of definition ? symbolsOf(definition) : []) names.add(each);
  }
  return names;
}

export const hiddenDependence = (name: string, parameter: string): InputError =>
  new InputError(
    `${name} depends on ${parameter} through other quantities too, which its argument cannot set: rename the argument and use at`,
  );

/** A parameter with the name of a formula, such as `rho` for λ/n, can set nothing that the formula is made of. */
export function requireApart(
  name: string,
  body: Expr,
  parameter: { name: string; outside: Expr },
  vocabulary: Vocabulary,
): void {
  const { outside } = parameter;
  const reached = reachedFrom(body, vocabulary);
  // The equation of a root is often written as a function of it, in the symbols that it depends on.
  const parts = nodes(outside).some(({ kind }) => kind === 'call') ? [] : symbolsOf(outside);
  if ([parameter.name, ...parts].some((each) => reached.has(each)) || nodes(body).includes(outside))
    throw hiddenDependence(name, parameter.name);
}

export function withArgumentsSet(
  name: string,
  body: Expr,
  parameters: readonly Parameter[],
  vocabulary: Vocabulary,
): Expr {
  if (parameters.length === 0) return body;
  const reached = reachedFrom(body, vocabulary);
  const settings = parameters.flatMap(({ name: parameter, formal, outside }) => {
    const isFree = outside?.kind === 'symbol' && vocabulary.ranges.has(outside.name);
    const moved = isFree ? movesWith(tieKnownTo(vocabulary), outside.name) : [];
    if (isFree && moved.some((each) => reached.has(each))) return [[outside.name, formal] as const];
    if (!isFree && outside) requireApart(name, body, { name: parameter, outside }, vocabulary);
    return [];
  });
  if (settings.length > 0)
    return { kind: 'call', name: 'at', args: [body], keywords: Object.fromEntries(settings) };
  const isUsed = ({ formal }: Parameter): boolean => [...symbolsOf(formal)].some((each) => reached.has(each));
  if (reached.size === 0 || parameters.some(isUsed)) return body;
  throw new InputError(
    `${name} does not use its argument: use at to say what that sets, or write ${name}(*) if it is only decoration`,
  );
}
