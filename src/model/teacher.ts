import type { Expr } from '../expression/tree.js';
import { denoised, isBounded, narrower } from '../arithmetic/ball.js';
import { Curve } from '../analysis/curve.js';
import { lazy } from '../arithmetic/field.js';
import { gaussianEnergy, hermiteCoefficients } from '../analysis/hermite.js';
import { teacherOnBasis } from '../analysis/orthogonal.js';
import { piecesOf } from '../analysis/pieces.js';
import { polynomialOf } from '../analysis/polynomial.js';
import type { Projection } from '../analysis/quadrature.js';
import { ballOf, isForm, Reals, type Real } from '../arithmetic/real.js';
import { parity } from '../analysis/rewrite.js';
import { memo } from './memo.js';
import { polynomialExpansion, polynomialFunction } from './polynomial.js';
import { quantityOf, refuse } from './quantity.js';
import { readFunction } from './read.js';
import { integrable } from './teacher-spectrum.js';
import type { Spectrum, Teacher } from './types.js';

/** A teacher that is not a polynomial, before its numbers are written out. */
export interface Activation {
  readonly regularity: Teacher['regularity'];
  readonly evaluate: Teacher['evaluate'];
  readonly project: (order: number, dim?: number) => Projection;
  readonly alpha: (order: number, dim?: number) => Real[];
  readonly energy: (dim?: number) => Real;
}

/** Low orders cost the same, so they share one quadrature. */
const LEAST_ORDER = 16;
const LAST_ORDER = 2000;

/** A closed form if there is one, and otherwise the better of what is left of it and quadrature. */
function best(closed: Real | undefined, integrated: () => Real): Real {
  if (closed && isForm(closed) && isBounded(ballOf(closed))) return closed;
  return closed ? narrower(ballOf(closed), ballOf(integrated())) : integrated();
}

export function activationOf(tree: Expr): Activation {
  const analysis = lazy(() => integrable(tree));
  const projector = (): Activation['project'] => analysis().project ?? refuse(analysis().growth);
  const project: Activation['project'] = (order, dim) => projector()(Math.max(order, LEAST_ORDER), dim);
  const pieces = lazy(() => piecesOf(tree));
  const closed = lazy(() => hermiteCoefficients(pieces()));
  const present = parity(tree);
  const compiled = lazy(() => new Curve(analysis().tree).compile());
  return {
    evaluate: (x) => compiled()(x),
    regularity: () => analysis().growth,
    project,
    alpha(order, dim) {
      // Symmetry or a closed form may give a number where the integral diverges.
      projector();
      return Array.from({ length: order + 1 }, (_, k) =>
        k % 2 === (present ?? k % 2)
          ? best(dim ? undefined : closed()?.at(k), () => project(order, dim).coefficients[k])
          : [],
      );
    },
    energy: memo((dim?: number) => {
      projector();
      return best(dim ? undefined : gaussianEnergy(pieces()), () => project(0, dim).energy);
    }),
  };
}

function generalTeacher(tree: Expr): Omit<Teacher, 'kind' | 'text'> {
  const { regularity, evaluate, project, alpha, energy } = activationOf(tree);
  const spectrum = memo((dim: number, order: number): Spectrum => {
    const { coefficients, energy: total } = project(order, dim);
    const all = coefficients.slice(0, order + 1);
    const shares = all.map((term) => denoised(term).mid ** 2);
    const rest = all.reduce((left, { mid }) => left - mid ** 2, total.mid);
    const own = all.map((term) => denoised(term)).map(({ mid, rad }) => rad * (2 * Math.abs(mid) + rad));
    const errors = [...own, own.reduce((a, b) => a + b, total.rad)];
    if (rest > 1e-7 * total.mid || order >= LAST_ORDER) return { shares, rest: Math.max(0, rest), errors };
    // The difference has lost half its digits, so the degrees above are added up instead.
    const next = Math.min(2 * Math.max(order, LEAST_ORDER), LAST_ORDER);
    const hasEnded =
      rest <= total.rad &&
      project(next, dim)
        .coefficients.slice(order + 1)
        .every((term) => denoised(term).mid === 0);
    if (hasEnded) return { shares, rest: 0, errors: [...own, own[order]] };
    const higher = spectrum(dim, next);
    const above = (values: readonly number[]): number =>
      values.slice(order + 1).reduceRight((a, b) => a + b, 0);
    return {
      shares,
      rest: above([...higher.shares, higher.rest]),
      errors: [...own, above(higher.errors ?? [])],
    };
  });
  return {
    degree: Infinity,
    evaluate,
    coefficients: memo((order: number, dim?: number) => alpha(order, dim).map(quantityOf)),
    tail: memo((degree: number, dim?: number) => {
      const reals = new Reals();
      const squares = alpha(degree, dim).map((term) => reals.multiply(term, term));
      return quantityOf(reals.subtract(energy(dim), reals.sum(squares)));
    }),
    spectrum,
    regularity,
  };
}

export const readTeacher = memo((given: string): Teacher => {
  const { text, tree } = readFunction('teacher', given);
  const powers = polynomialOf(tree);
  if (!powers) return { kind: 'teacher', text, ...generalTeacher(tree) };
  return {
    kind: 'teacher',
    text,
    ...polynomialExpansion(powers.length - 1, (dim) => teacherOnBasis(powers, dim), 2),
    evaluate: polynomialFunction(new Curve(tree), powers),
    regularity: () => ({ id: 'A.4', holds: true, reason: 'g is a polynomial' }),
  };
}, 256);
