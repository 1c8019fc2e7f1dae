// The paper's assumptions A.1 to A.4, and positive semidefiniteness by Schoenberg's theorem.

import { LIMITS, NotApplicable, NotComputable } from '../errors.js';
import { refuse, statement } from './quantity.js';
import type { Assumption, Kernel, Quantity, Teacher } from './types.js';

/** How far to look for a negative coefficient where the construction shows nothing. */
const SEARCHED = [4, 16, 48];
/** A kernel that is not positive semidefinite here is not so in any higher dimension. */
const PROBE_DIM = 5;

const psd = (holds: boolean | null, reason: string): Assumption => ({ id: 'PSD', holds, reason });
const a3 = (holds: boolean | null, reason: string): Assumption => ({ id: 'A.3', holds, reason });
const isZero = ({ exact }: Quantity): boolean => exact === '0';

function negativeCoefficient(kernel: Kernel, dim?: number): string | undefined {
  for (const order of kernel.degree <= LIMITS.order ? [kernel.degree] : SEARCHED) {
    const k = kernel.coefficients(order, dim).findIndex(({ value }) => value < 0);
    if (k >= 0) return `mu_${k} < 0${dim ? ` at d = ${dim}` : ''}`;
  }
  return undefined;
}

/** A value of its own at 1 may fall short of what the coefficients add up to. */
function negativeTail(kernel: Kernel, dim?: number): string | undefined {
  const order = SEARCHED.find((each) => attempt(() => kernel.tail(each, dim).value < 0));
  return order === undefined
    ? undefined
    : `the mu_k above degree ${order} add up to less than 0${dim ? ` at d = ${dim}` : ''}`;
}

/** In the given dimension, or else in all of them, which by Schoenberg's theorem means that no μ_k is negative. */
export function semidefiniteness(kernel: Kernel, dim?: number): Assumption {
  if (kernel.isPositive()) return psd(true, 'by its construction, no Taylor coefficient of f is negative');
  if (dim && kernel.semidefiniteIn) return kernel.semidefiniteIn(dim);
  if (!attempt(() => kernel.tail(-1))) return psd(null, 'f has no expansion without A.2');
  const isPolynomial = kernel.degree <= LIMITS.order;
  const negative =
    negativeCoefficient(kernel, dim) ??
    ((dim && dim <= PROBE_DIM) || isPolynomial ? undefined : negativeCoefficient(kernel, PROBE_DIM)) ??
    negativeTail(kernel, dim);
  if (negative) return psd(false, negative);
  const isClear = (mu: Quantity): boolean => mu.value > 0 || isZero(mu);
  if (isPolynomial && kernel.coefficients(kernel.degree, dim).every(isClear)) {
    return psd(true, `no coefficient is negative${dim ? ` at d = ${dim}` : ''}`);
  }
  return psd(
    null,
    `no mu_k up to degree ${isPolynomial ? kernel.degree : SEARCHED.at(-1)} is negative for certain, and no more is known`,
  );
}

/** A.3, and whether Theorem 1 can be used. It can if the teacher lacks each lower degree that the kernel lacks. */
export function degeneracy(kernel: Kernel, teacher: Teacher, phase: number): [Assumption, boolean] {
  const mu = attempt(() => kernel.coefficients(phase));
  if (!mu) return [a3(null, 'f has no finite Taylor coefficients at 0'), false];
  const lacking = [...mu.keys()].filter((k) => !(mu[k].value > 0));
  if (lacking.length === 0) return [a3(true, `mu_k > 0 for every k <= ${phase}`), true];
  const alpha = attempt(() => teacher.coefficients(phase));
  const needed = lacking.find((k) => k === phase || mu[k].value < 0 || alpha?.[k].value !== 0);
  const k = needed ?? lacking[0];
  const holds = mu[k].value < 0 || isZero(mu[k]) ? false : null;
  const fact = `mu_${k} ${mu[k].value < 0 ? '< 0' : holds === false ? '= 0' : 'cannot be told from 0'}`;
  const isAbsent = alpha?.[k].exact === '0';
  return needed === undefined
    ? [
        a3(
          holds,
          `${fact}, but alpha_${k} ${isAbsent ? '= 0 too' : 'cannot be told from 0'}, so Theorem 1 is used as it stands`,
        ),
        true,
      ]
    : [a3(holds, fact), false];
}

/** The result, unless the model gives it no meaning or it is out of reach. */
export function attempt<T>(compute: () => T): T | undefined {
  try {
    return compute();
  } catch (error) {
    if (error instanceof NotApplicable || error instanceof NotComputable) return undefined;
    throw error;
  }
}

/** A.1 to A.4, and positive semidefiniteness. */
export function assumptionsOf(kernel: Kernel, teacher: Teacher, phase: number, dim?: number): Assumption[] {
  const regime: Assumption = dim
    ? { id: 'A.1', holds: null, reason: `it speaks of a limit, which d = ${dim} only approaches` }
    : { id: 'A.1', holds: true, reason: `n/(d^K/K!) tends to a positive delta, with K = ${phase}` };
  const [a3] = degeneracy(kernel, teacher, phase);
  return [regime, kernel.regularity(), a3, teacher.regularity(), semidefiniteness(kernel, dim)];
}

/** Shares of f(1) or E[g²]. A larger error in the coefficients gets a warning, or a refusal. */
const DOUBT = { warned: 1e-9, refused: 1e-3 };

function requireAccuracy(part: Kernel | Teacher, dim?: number): string[] {
  const { error } = part.tail(1, dim);
  const share = error < 1e-200 ? 0 : error / Math.abs(part.tail(-1, dim).value);
  const known = Number.isFinite(share)
    ? `its coefficients are known only to ${share.toExponential(0)} of their total`
    : 'its coefficients are not known to any digit';
  if (share > DOUBT.refused)
    throw new NotComputable(`the ${part.kind} is too rough to integrate, or its formula cancels: ${known}`);
  return share > DOUBT.warned ? [`the ${part.kind} is hard to integrate: ${known}`] : [];
}

/** Throws unless the errors have a meaning in this dimension, or in the limit. Gives the warnings. */
export function requireFinite(kernel: Kernel, teacher: Teacher, dim?: number): string[] {
  kernel.tail(-1);
  const semidefinite = semidefiniteness(kernel, dim);
  if (semidefinite.holds === false) refuse(semidefinite);
  const doubts = [kernel, teacher].flatMap((part) => requireAccuracy(part, dim));
  const unproved = [kernel.regularity(), semidefinite, teacher.regularity()].filter(({ holds }) => !holds);
  return [...unproved.map(statement), ...doubts];
}

/** Throws unless Theorem 1 applies in this phase. Gives the warnings. */
export function requireTheorem(kernel: Kernel, teacher: Teacher, phase: number): string[] {
  const warnings = requireFinite(kernel, teacher);
  const [assumption, applies] = degeneracy(kernel, teacher, phase);
  if (!applies)
    refuse(
      assumption,
      'The errors at a finite size do without it: give predict a --dim, or audit a formula that has no delta, R or theta with --dim and --against finite',
    );
  return assumption.holds ? warnings : [...warnings, statement(assumption)];
}
