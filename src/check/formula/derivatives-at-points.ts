// `∂_λ E(λ*)` most often means the slope of E at λ*, and not the slope of the number E(λ*).

import { InputError } from '../../errors.js';
import { print } from '../../expression/print.js';
import { withoutPrimes } from '../../expression/resolve.js';
import { type Call, type Expr, nodes, symbolsOf } from '../../expression/tree.js';
import { movesWith } from '../../prover/ties.js';
import { Expander } from './expand.js';
import { tieKnownTo } from './structure.js';
import type { Vocabulary } from './vocabulary.js';

const setBy = (tree: Expr): string[] =>
  tree.kind === 'call' && tree.name === 'at'
    ? [...Object.keys(tree.keywords ?? {}), ...setBy(tree.args[0])]
    : [];

/**
 * Refuses a typeset derivative of a function in one of its parameters, if no argument follows the variable. With ∂ it
 * also refuses an argument that follows it out of sight, through a definition.
 */
export function requireNoPoint(
  { mark, args: [quantity, variable] }: Call,
  vocabulary: Vocabulary,
  resolve: (tree: Expr) => Expr,
): void {
  const parametersOf = ({ name }: Call): readonly string[] | undefined =>
    vocabulary.names().get(withoutPrimes(name))?.parameters ?? vocabulary.theory?.arguments?.[name];
  const calls = nodes(quantity).filter((node): node is Call => node.kind === 'call' && !!parametersOf(node));
  if (calls.length === 0) return;

  const tie = tieKnownTo(vocabulary);
  const expander = new Expander(vocabulary, tie);
  const dependsOn = (tree: Expr): string[] => [...symbolsOf(expander.expand(resolve(tree)))];
  const moving = dependsOn(variable).flatMap((name) => movesWith(tie, name));
  const own = [...moving, ...symbolsOf(variable)];
  const follows = (tree: Expr): boolean => dependsOn(tree).some((name) => moving.includes(name));
  const isHidden = (arg: Expr): boolean => follows(arg) && !own.some((name) => symbolsOf(arg).has(name));
  const atAPoint = calls.find(
    (call) =>
      [...(parametersOf(call) ?? []), ...setBy(resolve(call))].some((name) => own.includes(name)) &&
      (!follows(quantity) || (mark === '∂' && call === quantity && call.args.some(isHidden))),
  );
  if (!atAPoint) return;
  const name = print(variable);
  throw new InputError(
    `this derivative has two readings: with the arguments of ${print(atAPoint)} put in after it is taken, or before. ` +
      `Write at(diff(…, ${name}), ${name}=…) for the first, and diff(${print(quantity)}, ${name}) for the second`,
  );
}
