// Kernels and teachers as text that Python, sympy or JavaScript can evaluate.

import { LIMITS, NotApplicable, NotComputable } from '../../errors.js';
import { add, apply, divide, integer, multiply, subtract } from '../../expression/build.js';
import { compile } from '../../expression/evaluate.js';
import { parse } from '../../expression/parse.js';
import { print } from '../../expression/print.js';
import { type Expr, nodes, substitute } from '../../expression/tree.js';
import { randomFeature } from '../../model/features.js';
import { memo } from '../../model/memo.js';
import { readFunction } from '../../model/read.js';
import { ARC_COSINE } from '../../analysis/arc-cosine.js';
import { fold, withChildren } from '../../analysis/rewrite.js';

const half = (tree: Expr): Expr => divide(tree, integer(2));

const ARC_COSINE_OF_U = parse('(sqrt(1 - u^2) + (pi - acos(u))*u)/pi', { symbols: ['u'] });

/** `min` and `max` go too, since Python's own fail on arrays and on symbols. */
function plain(tree: Expr): Expr {
  if (tree.kind === 'call' && tree.name === ARC_COSINE)
    return substitute(ARC_COSINE_OF_U, new Map([['u', tree.args[0]]]));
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

/** Named kernels and teachers are written out. The protocol covers only those that have a closed form. */
export const portableText = memo((kind: 'kernel' | 'teacher', text: string): string => {
  const refusal = `the ${kind} ${text} cannot be sent to a program`;
  const { tree } = readFunction(kind, text, randomFeature);
  const rewritten = fold<Expr>(tree, (node, parts) => plain(withChildren(node, parts)));
  if (nodes(rewritten).some((node) => node.kind === 'call'))
    throw new NotApplicable(`${refusal}: it has no closed form`);
  // A tree shares its subtrees, and text has to repeat them.
  const size = fold<number>(rewritten, (_, parts) => parts.reduce((sum, part) => sum + part, 1));
  if (size > LIMITS.expressionSize) throw new NotComputable(`${refusal}: written out, it is too long`);
  return print(rewritten).replaceAll('^', '**');
});

/** Where a program is likely to evaluate each. On the sphere, a teacher's argument is within ±√d. */
const GRIDS = {
  kernel: { variable: 'z', points: Array.from({ length: 41 }, (_, step) => step / 20 - 1) },
  teacher: { variable: 'x', points: Array.from({ length: 41 }, (_, step) => step / 4 - 5) },
};

/** Says so if the text that is sent overflows or is 0/0 somewhere, though the function that it stands for has a value. */
export function flawOf(kind: 'kernel' | 'teacher', sent: string): string | undefined {
  const { variable, points } = GRIDS[kind];
  const f = compile(parse(sent, { symbols: [variable] }), variable);
  const point = points.findLast((each) => !Number.isFinite(f(each)));
  return point === undefined
    ? undefined
    : `the ${kind} as it was sent has no value in double precision at ${variable} = ${point}`;
}
