/** What a scope's function needs from the parser. */
export interface FunctionSyntax {
  /** May be written with no brackets, as in `ntk + 1`. It is then a call with no arguments. */
  readonly bare?: boolean;
  /** Its first argument is a function of its own variable, as in `random_feature(tanh(x))` or `random_feature(tanh)`. */
  readonly binds?: string;
  /** A user's function: its case matters, and it may take primes, which stay in the name of the call. */
  readonly isDefined?: boolean;
}

/**
 * The names that a text may use. Names reach the scope in plain form, whatever the notation:
 * `\tilde{\lambda}` and `λ̃` as `lambda_tilde`, `\mu_K` as `mu_K`, `R_\star` and `R⋆` as `R_star`,
 * `\mathcal{E}_{\text{train}}` as `E_train`, `\mathcal{B}_{\hat{h}}` as `B_h_hat`, `\infty` as `inf`.
 */
export interface Scope {
  /** A symbol hides a constant or a function of the same name. A sequence is named with its index, as `eta[i]`. */
  readonly symbols: readonly string[];
  /** Other spellings, each with the symbol or function that it stands for. */
  readonly aliases?: ReadonlyMap<string, string>;
  /**
   * Functions beyond the grammar's own, parsed as `call` nodes. Some names also switch on a notation:
   * `list` for `[a, b, c]`, `sum_above` and `sum_from` for `\sum_{k>K} term` and `\sum_{k \geq K} term`, `diff` for
   * `\frac{\partial a}{\partial b}`, `at` for `a|_{b=1}`, and `where` for conditions and cases.
   */
  readonly functions?: ReadonlyMap<string, FunctionSyntax>;
  /** Symbols whose arguments are decoration, as in `Risk(beta_hat; beta)`. */
  readonly decorated?: readonly string[];
  /** Each diagonal matrix with the name of the sequence of its entries, and each other matrix with its own name. */
  readonly matrices?: ReadonlyMap<string, string>;
  /** Each law, with the name of the sequence of its atoms. */
  readonly laws?: ReadonlyMap<string, string>;
  /** The free symbols and sequences that may be negative. */
  readonly signed?: readonly string[];
  /** The text defines a matrix. */
  readonly isMatrix?: boolean;
  /** The symbols that are the sequences' length, and so may stand above a sum. */
  readonly lengths?: readonly string[];
  /** The text is typeset, even if it has no command to show it. */
  readonly isLatex?: boolean;
  /** Refuses a formula whose printed form, which has no grouping braces, would mean something else. */
  readonly mindsBraces?: boolean;
  /** The symbols that are functions of others, each with the arguments that it may be shown with, as in `test(lambda)`. */
  readonly dependents?: ReadonlyMap<string, readonly string[]>;
  /** Those of them that the author defined. Such a symbol may well name a point, as `lambda_star` does. */
  readonly defined?: readonly string[];
}
