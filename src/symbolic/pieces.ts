import { integer, negate, subtract } from '../expression/build.js';
import { children, type Expr } from '../expression/tree.js';
import type { Sign } from './field.js';
import { polynomialOf } from './polynomial.js';
import { Reals, type Real } from './real.js';
import { fold, normalise, varyingNodes, withChildren } from './rewrite.js';

/** A function between two kinks. A missing end is infinite. */
export interface Piece {
  readonly from?: Real;
  readonly to?: Real;
  readonly tree: Expr;
}

/** Nodes visited in all. After that, kinks stay in their pieces, where quadrature finds them by halving. */
const EFFORT = 40_000;

/** What changes sign at a node's kink, and the node on each side of it. */
function kinkOf(node: Expr): { test: Expr; branch: (sign: Sign) => Expr } | undefined {
  const [a, b] = children(node);
  const choice = (test: Expr, below: Expr, above: Expr): ReturnType<typeof kinkOf> => ({
    test,
    branch: (sign) => (sign < 0 ? below : above),
  });
  switch (node.kind === 'function' ? node.name : node.kind === 'binary' && node.operator) {
    case 'abs':
      return choice(a, negate(a), a);
    case 'relu':
      return choice(a, integer(0), a);
    case 'sign':
      return choice(a, integer(-1), integer(1));
    case 'step':
      return choice(a, integer(0), integer(1));
    case 'max':
      return choice(subtract(a, b), b, a);
    case 'min':
      return choice(subtract(a, b), a, b);
    default:
      return undefined;
  }
}

/** The piece without its first kink that has an affine argument. Undefined if there is none. */
function split({ from, to, tree }: Piece): Piece[] | undefined {
  const reals = new Reals();
  for (const node of varyingNodes(tree)) {
    const kink = kinkOf(node);
    const line = kink && polynomialOf(kink.test);
    const slope = line?.length === 2 && reals.sign(line[1]);
    if (!kink || !slope) continue;
    const root = reals.negate(reals.divide(line[0], line[1]));
    const [after, before] = [
      from ? reals.sign(reals.subtract(root, from)) : 1,
      to ? reals.sign(reals.subtract(to, root)) : 1,
    ];
    if (after === undefined || before === undefined) continue;
    const on = (side: number): Expr => {
      const branch = kink.branch((side * slope) as Sign);
      return normalise(
        fold<Expr>(tree, (part, parts) => (part === node ? branch : withChildren(part, parts))),
      );
    };
    if (after <= 0 || before <= 0) return [{ from, to, tree: on(after <= 0 ? 1 : -1) }];
    return [
      { from, to: root, tree: on(-1) },
      { from: root, to, tree: on(1) },
    ];
  }
  return undefined;
}

/** The function from left to right, cut at the kinks of abs, relu, sign, step, min and max of affine arguments. */
export function piecesOf(tree: Expr): Piece[] {
  let spare = EFFORT / (1 + varyingNodes(tree).size);
  const cut = (piece: Piece): Piece[] => (spare-- > 0 && split(piece)?.flatMap(cut)) || [piece];
  return cut({ tree });
}
