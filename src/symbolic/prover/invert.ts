import { subtract, symbol } from '../../expression/build.js';
import { type Expr, nodes, substitute } from '../../expression/tree.js';
import { cellOf, NoValue, Split } from './cell.js';
import { negative, numerator, ratio } from './field.js';
import { coefficientsIn } from './polynomial.js';
import { Region } from './region.js';
import { write } from './write.js';

/** The field takes its variables to be positive, which only a rational function does not notice. */
function isRational(node: Expr): boolean {
  if (node.kind !== 'binary') return node.kind !== 'function';
  if (node.operator !== 'power') return node.operator !== 'min' && node.operator !== 'max';
  return nodes(node.right).every(
    (part) => part.kind === 'negate' || (part.kind === 'number' && part.value.d === 1n),
  );
}

/** The inverse of a function such as 1/x or 2x + 1, in the same variable. Null unless it is of that kind. */
export function invert(tree: Expr, name: string): Expr | null {
  if (!nodes(tree).every(isRational)) return null;
  const region = new Region(cellOf(new Map()));
  const { field } = region;
  field.coordinate(name);
  try {
    const parts = coefficientsIn(numerator(region.value(subtract(tree, symbol('#value')))), 0);
    if (parts.length !== 2 || field.variables.length !== 2) return null;
    const [b, a] = parts.map((part) => field.factorise(part));
    return substitute(write(field, negative(ratio(b, a))), new Map([['#value', symbol(name)]]));
  } catch (error) {
    if (error instanceof Split || error instanceof NoValue) return null;
    throw error;
  }
}
