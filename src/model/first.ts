import { InputError } from '../errors.js';
import { compile } from '../expression/evaluate.js';
import { kernelOnSphere, teacherOnBasis } from '../symbolic/orthogonal.js';
import { polynomialOf } from '../symbolic/polynomial.js';
import { ballOf, Reals, type Real } from '../symbolic/real.js';
import { memo } from './memo.js';
import { quantityOf } from './quantity.js';
import { readFunction, VARIABLES } from './read.js';
import type { Kernel } from './types.js';

export function polynomial(kind: 'kernel' | 'teacher', given: string): Omit<Kernel, 'kind'> {
  const { text, tree } = readFunction(kind, given);
  const powers = polynomialOf(tree);
  if (!powers) throw new InputError(`not a polynomial: ${text}`);
  const all = memo((dim?: number) =>
    kind === 'teacher' ? teacherOnBasis(powers, dim) : dim ? kernelOnSphere(powers, dim) : powers,
  );
  const shares = (dim?: number): Real[] =>
    all(dim).map((c) => (kind === 'kernel' ? c : new Reals().multiply(c, c)));
  const tail = memo((degree: number, dim?: number) =>
    quantityOf(new Reals().sum(shares(dim).slice(degree + 1))),
  );
  return {
    text,
    degree: powers.length - 1,
    evaluate: compile(tree, VARIABLES[kind]),
    coefficients: memo((order: number, dim?: number) =>
      Array.from({ length: order + 1 }, (_, k) => quantityOf(all(dim)[k] ?? [])),
    ),
    tail,
    spectrum: memo((dim: number, order: number) => {
      const values = shares(dim);
      return {
        shares: Array.from({ length: order + 1 }, (_, k) => Math.max(0, ballOf(values[k] ?? []).mid)),
        rest: tail(order, dim).value,
      };
    }),
  };
}
