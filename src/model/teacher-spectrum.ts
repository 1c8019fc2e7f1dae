import { add, apply, divide, integer, multiply, negate, subtract } from '../expression/build.js';
import type { Expr } from '../expression/tree.js';
import { exactly } from '../symbolic/ball.js';
import { Curve } from '../symbolic/curve.js';
import { growthOf, type Rate } from '../symbolic/growth.js';
import { GAUSSIAN, sphereLaw } from '../symbolic/laws.js';
import { piecesOf } from '../symbolic/pieces.js';
import { project, type Projection } from '../symbolic/quadrature.js';
import { ballOf } from '../symbolic/real.js';
import { fold, literal, withChildren } from '../symbolic/rewrite.js';
import { memo } from './memo.js';
import { flawText } from './quantity.js';
import type { Assumption } from './types.js';

/** Standard deviations to integrate over. The density underflows at 38. */
const REACHES = [13, 16, 20, 26, 37];

/** u, if the node is 1 + exp(u). */
function logistic(node: Expr): Expr | undefined {
  if (node.kind !== 'binary' || node.operator !== 'add') return undefined;
  const other = literal(node.left)?.equals(1) ? node.right : literal(node.right)?.equals(1) && node.left;
  return other && other.kind === 'function' && other.name === 'exp' ? other.operand : undefined;
}

/** The same function, with sigmoids and softpluses in forms that do not overflow when they are steep. */
export function withoutOverflow(tree: Expr): Expr {
  const [one, two] = [integer(1), integer(2)];
  return fold<Expr>(tree, (node, parts) => {
    const below = node.kind === 'binary' && node.operator === 'divide' && logistic(parts[1]);
    if (below) return multiply(parts[0], divide(subtract(one, apply('tanh', divide(below, two))), two));
    const inside = node.kind === 'function' && node.name === 'log' && logistic(parts[0]);
    if (!inside) return withChildren(node, parts);
    return add(apply('relu', inside), apply('log', add(one, apply('exp', negate(apply('abs', inside))))));
  });
}

/** Bounds the energy beyond `reach` on one side. The sphere's density there is at most five times the Gaussian's. */
function energyBeyond({ c, p, b }: Rate, reach: number): number {
  const fall = reach - (2 * Math.max(p, 0)) / reach - 2 * b;
  const logEdge = 2 * (Math.log(c) + p * Math.log(reach) + b * reach) - (reach * reach) / 2;
  return fall > 1 && c < Infinity ? (5 * Math.exp(logEdge)) / fall : Infinity;
}

export interface Integrable {
  readonly growth: Assumption;
  /** On the Hermite polynomials, or on those of the sphere. Undefined unless the energy is known to be finite. */
  readonly project?: (order: number, dim?: number) => Projection;
}

const a4 = (holds: boolean | null, reason: string): Assumption => ({ id: 'A.4', holds, reason });

/** Decides A.4, and sets up the quadrature where that has a meaning. */
export function integrable(tree: Expr): Integrable {
  const pieces = piecesOf(tree).map(({ from, to, tree: part }) => ({
    from: from ? ballOf(from).mid : -Infinity,
    to: to ? ballOf(to).mid : Infinity,
    integrand: new Curve(part),
  }));
  const within = (reach: number): typeof pieces =>
    pieces
      .map((piece) => ({ ...piece, from: Math.max(piece.from, -reach), to: Math.min(piece.to, reach) }))
      .filter(({ from, to }) => from < to);
  const samples = within(REACHES[REACHES.length - 1]).flatMap(({ from, to, integrand }) =>
    Array.from({ length: 60 }, (_, i) => from + ((i + 0.5) * (to - from)) / 60).map(
      (x) => Math.abs(integrand.range(exactly(x)).mid) * Math.sqrt(GAUSSIAN.density(x)) || 0,
    ),
  );
  const floor = 1e-18 * Math.max(...samples, 1e-120);
  const tails = (reach: number): ReturnType<typeof growthOf>[] => [
    growthOf(tree, -1, reach),
    growthOf(tree, 1, reach),
  ];
  const outside = (reach: number): number =>
    tails(reach).reduce((sum, [, upper]) => sum + energyBeyond(upper, reach), 0);
  const reach = REACHES.find((far) => outside(far) <= floor ** 2) ?? REACHES[REACHES.length - 1];

  for (const { from, to, integrand } of within(outside(reach) < Infinity ? reach : REACHES[0])) {
    const flaw = integrand.survey(from, to);
    if (typeof flaw !== 'number') return { growth: a4(false, `g ${flawText(flaw, 'x')}`) };
  }
  const isExponential = tails(reach).some(([lower]) => lower.b > 0);
  if (outside(reach) === Infinity) {
    const reason = isExponential ? 'g grows too fast' : 'g has no bound for large |x|';
    return { growth: a4(isExponential ? false : null, `${reason}, so its energy E[g^2] may be infinite`) };
  }
  const remark = 'is at most C*exp(C*|x|), which meets Remark 3, so its coefficients exist';
  const growth = tails(reach).every(([, upper]) => upper.b <= 0)
    ? a4(true, '|g| is bounded by a polynomial')
    : a4(
        isExponential ? false : null,
        `|g| ${isExponential ? 'outgrows' : 'may outgrow'} every polynomial but ${remark}`,
      );
  const [spans, beyond] = [within(reach), outside(reach)];
  return {
    growth,
    project: memo((order: number, dim?: number) =>
      project(dim ? sphereLaw(dim, Math.sqrt(dim)) : GAUSSIAN, spans, order, floor, beyond),
    ),
  };
}
