/** A number, with its closed form where there is one. `error` bounds the absolute error of `value`. */
export interface Quantity {
  readonly exact: string | null;
  readonly value: number;
  readonly error: number;
}

export interface Assumption {
  readonly id: 'A.1' | 'A.2' | 'A.3' | 'A.4' | 'PSD';
  /** Null when undecided. */
  readonly holds: boolean | null;
  readonly reason: string;
}

/** A function's share in each degree on the sphere, in floating point. */
export interface Spectrum {
  /** By degree: μ_{k,d} for a kernel, α_{k,d}² for a teacher. Never negative, and exactly 0 where that is known. */
  readonly shares: readonly number[];
  /** The sum over all higher degrees. Exactly 0 for a polynomial that `shares` covers. */
  readonly rest: number;
  /** Bounds on the error of each share, and last of `rest`. Absent where they are exact but for rounding. */
  readonly errors?: readonly number[];
}

/**
 * What kernels and teachers have in common. Each method throws `NotApplicable` where its result has no meaning,
 * and `NotComputable` where it is out of reach.
 */
export interface Expansion {
  /** As it was understood. Reading this text again gives the same function. */
  readonly text: string;
  /** Infinity unless it is known to be a polynomial. */
  readonly degree: number;
  readonly evaluate: (at: number) => number;
  /** μ_k or α_k for k up to `order`; with `dim`, μ_{k,d} or α_{k,d}. */
  coefficients(order: number, dim?: number): Quantity[];
  /** Σ μ_k or Σ α_k² over k > `degree`. At −1 that is f(1) or E[g²]. */
  tail(degree: number, dim?: number): Quantity;
  /** Quick to order 2,000, for the prediction and the simulator. */
  spectrum(dim: number, order: number): Spectrum;
  /** A.2 for a kernel, and A.4 for a teacher. */
  regularity(): Assumption;
}

/** f on [−1, 1]. */
export interface Kernel extends Expansion {
  readonly kind: 'kernel';
  /** Whether its construction shows that it is positive semidefinite in every dimension. */
  isPositive(): boolean;
  /** Decides that in one dimension, where the inputs are not on the sphere. */
  readonly semidefiniteIn?: (dim: number) => Assumption;
}

/** g on the real line. */
export interface Teacher extends Expansion {
  readonly kind: 'teacher';
}

/** A model as plain data, with the keys of a model file. */
export interface Model {
  readonly kernel: string;
  readonly teacher: string;
  readonly lambda: number;
  readonly sigma: number;
  readonly phase: number;
  readonly delta: number;
  readonly dim?: number;
  readonly samples?: number;
}

/** KRR with `samples` points in `dim` dimensions. */
export type Problem = Required<Omit<Model, 'phase' | 'delta'>>;

export const ERROR_NAMES = ['train', 'test', 'bias', 'variance'] as const;
export type ErrorName = (typeof ERROR_NAMES)[number];
export type Errors<T = number> = Readonly<Record<ErrorName, T>>;
