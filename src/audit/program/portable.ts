// Kernels and teachers as text that Python, sympy or JavaScript can evaluate.

import { enclose, toNumber } from '../../arithmetic/enclose.js';
import { point as exactly } from '../../arithmetic/interval.js';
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
    // (a + b - |a - b|)/2 would lose the smaller beside a far larger one.
    const { left, right } = tree;
    const sign = apply('sign', tree.operator === 'max' ? subtract(left, right) : subtract(right, left));
    return half(add(multiply(left, add(integer(1), sign)), multiply(right, subtract(integer(1), sign))));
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

const DIGITS = 200;
/** An error of this share of a function's middling size is far beyond what a sound formula loses. */
const CANCELLED = 1e-4;

export interface Flaw {
  readonly text: string;
  /** It gives a wrong number, and not an infinity or NaN. */
  readonly isSilent: boolean;
}

/** Where the text that is sent overflows, is 0/0 or cancels in doubles, though the function that it stands for is sound. */
export function flawsOf(kind: 'kernel' | 'teacher', sent: string): Flaw[] {
  const { variable, points } = GRIDS[kind];
  const tree = parse(sent, { symbols: [variable] });
  const inDoubles = compile(tree, variable);
  const values = points.map((point) => inDoubles(point));
  const sizes = values
    .filter(Number.isFinite)
    .map(Math.abs)
    .toSorted((a, b) => a - b);
  const middling = sizes[Math.floor(sizes.length / 2)];
  const flaws = points.flatMap((point, index): Flaw[] => {
    const place = `in double precision at ${variable} = ${Number(point.toFixed(2))}`;
    if (!Number.isFinite(values[index]))
      return [{ text: `the ${kind} as it was sent has no value ${place}`, isSilent: false }];
    const bounds = enclose(tree, new Map([[variable, exactly(point)]]), DIGITS);
    const value = bounds ? toNumber(bounds) : values[index];
    const isLost = Math.abs(values[index] - value) > CANCELLED * Math.max(middling, Math.abs(value));
    return isLost ? [{ text: `the ${kind} as it was sent loses its digits ${place}`, isSilent: true }] : [];
  });
  return flaws.toReversed();
}
