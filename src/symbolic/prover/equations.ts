/**
 * Theorem 1 and the bias-variance decomposition of Hu & Lu (2022), as printed. Each entry may use those before it.
 * `teacher_tail` is Σ α_k² over k > K, and `mu`, `delta` and `alpha` are those of degree K.
 */
export const PRINTED = {
  /** (8) */
  R: '(-(lambda_tilde + mu - mu*delta) + sqrt((lambda_tilde + mu - mu*delta)^2 + 4*lambda_tilde*mu*delta)) / (2*lambda_tilde*mu*delta)',
  /** (7), the one entry that is a relation */
  fixedPoint: '1/R = lambda_tilde + mu/(1 + delta*mu*R)',
  /** Below (9) */
  theta: '(1 + mu*delta*R)^2 / (delta*mu^2*R^2)',
  /** (6) */
  train: 'lambda*(alpha^2*R/(1 + mu*delta*R) + (sigma^2 + teacher_tail)*R)',
  /** (9) */
  test: '1/(theta - 1) * (theta*alpha^2/(1 + mu*delta*R)^2 + theta*teacher_tail + sigma^2)',
  /** (10) */
  bias: 'theta/(theta - 1) * (alpha^2/(1 + mu*delta*R)^2 + teacher_tail)',
  /** (11) */
  variance: 'sigma^2/(theta - 1)',
};

/** The printed table, or one with a formula replaced. */
export type Equations = Readonly<Record<keyof typeof PRINTED, string>>;

export type Range = 'positive' | 'nonnegative' | 'real';

export const RIDGES = ['lambda', 'kernel_tail', 'lambda_tilde'];

/** What changes when a parameter does, so that λ̃ = λ + kernel_tail still holds. */
export function movesWith(name: string): string[] {
  if (!RIDGES.includes(name)) return [name];
  return [name, name === 'lambda_tilde' ? 'lambda' : 'lambda_tilde'];
}

/** The theorem's parameters. They are independent but for lambda_tilde = lambda + kernel_tail. */
export const PARAMETERS: ReadonlyMap<string, Range> = new Map([
  ['lambda', 'nonnegative'],
  ['kernel_tail', 'nonnegative'],
  ['lambda_tilde', 'positive'],
  ['mu', 'positive'],
  ['delta', 'positive'],
  ['alpha', 'real'],
  ['teacher_tail', 'nonnegative'],
  ['sigma', 'nonnegative'],
]);
