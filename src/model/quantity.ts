import { InputError } from '../errors.js';
import { print } from '../expression/print.js';
import { isBounded } from '../symbolic/ball.js';
import { treeOf } from '../symbolic/exact/write.js';
import { ballOf, isForm, type Real } from '../symbolic/real.js';
import type { Quantity } from './types.js';

export function quantityOf(real: Real): Quantity {
  const ball = ballOf(real);
  if (!isBounded(ball)) throw new InputError('a coefficient is past the limit of 1e308');
  return { exact: isForm(real) ? print(treeOf(real)) : null, value: ball.mid + 0, error: ball.rad };
}
