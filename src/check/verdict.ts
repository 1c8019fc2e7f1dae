export const STATUSES = ['proved', 'passed', 'erratum', 'refuted', 'inconclusive', 'skipped'] as const;
export type Status = (typeof STATUSES)[number];

export type Json =
  string | number | boolean | null | readonly Json[] | { readonly [key: string]: Json | undefined };
export type Inputs = Readonly<Record<string, Json | undefined>>;

export interface Counterexample {
  readonly inputs: Inputs;
  /** What the judge gives: for a formula, its left side. */
  readonly expected: number | string;
  /** What the claim says: for a formula, its right side. */
  readonly actual: number | string;
  /** Where it is a path and not a point: the inputs that move, as functions of a `pathVariable` that falls to 0. */
  readonly path?: Readonly<Record<string, string>>;
  /** The same in the expression syntax, where the values are known exactly. */
  readonly exact?: {
    readonly inputs: Readonly<Record<string, string>>;
    readonly expected: string;
    readonly actual: string;
  };
}

/** What a symbol of a refuted formula was taken to mean, and its value at the counterexample. */
export interface Meaning {
  readonly symbol: string;
  readonly meaning: string;
  readonly value?: string;
}

/** Simulations at growing d, as relative gaps from the finite-d prediction, and the fit that carries them to d = ∞. */
export interface Extrapolation {
  readonly points: readonly {
    readonly dim: number;
    readonly samples: number;
    readonly trials: number;
    readonly predicted: number;
    /** simulation / prediction − 1 */
    readonly gap: number;
    readonly stderr: number;
  }[];
  /** The fitted gap is the sum of each coefficient times its power of 1/d. */
  readonly powers: readonly number[];
  readonly coefficients: readonly number[];
  /** The finite-d prediction's own limit, which the fitted ratio at 1/d = 0 multiplies. */
  readonly limit: number;
}

/** A prediction beside the simulation that judged it. `band` is the half-width that was allowed. */
export interface Comparison {
  readonly inputs: Inputs;
  readonly predicted: number;
  readonly simulated: number;
  readonly stderr: number;
  readonly band: number;
  readonly extrapolation?: Extrapolation;
}

/** What deciding a claim, or one part of it, found. Plain data: it crosses threads and is stored in reports. */
export interface Outcome {
  readonly status: Status;
  readonly cases: number;
  readonly against?: 'theorem' | 'finite' | 'simulation';
  /** The band's half-width over the prediction: a larger relative error would have been seen. */
  readonly resolution?: number;
  readonly reason?: string;
  readonly counterexample?: Counterexample;
  readonly meanings?: readonly Meaning[];
  /** A corrected formula, itself proved. */
  readonly suggestion?: string;
  /** For a manuscript: the counterexample in its author's symbols, and the corrected formula as LaTeX. */
  readonly latex?: { readonly at?: Readonly<Record<string, string>>; readonly fix?: string };
  /** The row that fails, in a chain of several. */
  readonly location?: { readonly file: string; readonly line: number };
  /** A marked equation that could not be read, which is bad input. */
  readonly unread?: true;
  /** Sentences for the reader: warnings, poles left out, the region where a claim does hold. */
  readonly notes?: readonly string[];
  readonly comparisons?: readonly Comparison[];
  /** Further evidence for scripts. */
  readonly details?: Inputs;
}

/** The variable that falls to 0 along a path: `t`, unless one of these symbols has that name. */
export function pathVariable(names: readonly string[], name = 't'): string {
  return names.includes(name) ? pathVariable(names, `${name}0`) : name;
}
