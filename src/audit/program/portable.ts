// Kernels and teachers as text that Python, sympy or JavaScript can evaluate.

import { InputError, LIMITS } from '../../errors.js';
import { add, apply, divide, integer, multiply, subtract } from '../../expression/build.js';
import { print } from '../../expression/print.js';
import type { Expr } from '../../expression/tree.js';
import { readFunction } from '../../model/read.js';
import { fold, withChildren } from '../../symbolic/rewrite.js';

const half = (tree: Expr): Expr => divide(tree, integer(2));

/** `min` and `max` go too, since Python's own fail on arrays and on symbols. */
function plain(tree: Expr): Expr {
  if (tree.kind === 'constant' && tree.name === 'e') return apply('exp', integer(1));
  if (tree.kind === 'function' && tree.name === 'relu')
    return half(add(tree.operand, apply('abs', tree.operand)));
  if (tree.kind === 'function' && tree.name === 'step')
    return half(add(integer(1), apply('sign', tree.operand)));
  if (tree.kind === 'binary' && (tree.operator === 'min' || tree.operator === 'max')) {
    const { left, right } = tree;
    return half(
      (tree.operator === 'max' ? add : subtract)(add(left, right), apply('abs', subtract(left, right))),
    );
  }
  // JavaScript refuses -z**2.
  if (tree.kind === 'negate' && tree.operand.kind === 'binary' && tree.operand.operator === 'power')
    return multiply(integer(-1), tree.operand);
  return tree;
}

/** Named kernels and teachers are written out. Throws an `InputError` for one that cannot be. */
export function portableText(kind: 'kernel' | 'teacher', text: string): string {
  const refuse = (why: string): never => {
    throw new InputError(`the ${kind} ${text} cannot be sent to a program: ${why}`);
  };
  const { tree } = readFunction(kind, text, () => refuse('write random_feature out as an expression'));
  const rewritten = fold<Expr>(tree, (node, parts) => plain(withChildren(node, parts)));
  // A tree shares its subtrees, and text has to repeat them.
  const size = fold<number>(rewritten, (_, parts) => parts.reduce((sum, part) => sum + part, 1));
  if (size > LIMITS.expressionSize) refuse('written out, it is too long');
  return print(rewritten).replaceAll('^', '**');
}
