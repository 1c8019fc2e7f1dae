import { InputError } from '../errors.js';
import type { Kernel, Teacher } from './types.js';

function requireSemidefinite(kernel: Kernel, dim?: number): void {
  const k = kernel.coefficients(kernel.degree, dim).findIndex(({ value }) => value < 0);
  if (k >= 0) throw new InputError(`the kernel is not positive semidefinite: mu_${k} < 0`);
}

export function requireTheorem(kernel: Kernel, teacher: Teacher, phase: number): string[] {
  requireSemidefinite(kernel);
  return kernel.coefficients(phase).flatMap(({ value }, k) => {
    if (value > 0) return [];
    if (k < phase && teacher.coefficients(k)[k].value === 0)
      return [`mu_${k} = 0 breaks A.3, but alpha_${k} = 0`];
    throw new InputError(`A.3 fails: mu_${k} = 0. Give --dim for the finite-d prediction`);
  });
}

export function requireFinite(kernel: Kernel, teacher: Teacher, dim: number): string[] {
  requireSemidefinite(kernel, dim);
  teacher.tail(-1, dim);
  return [];
}
