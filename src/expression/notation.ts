// The spellings of plain text, Unicode, Python and LaTeX, as tables.

export const GREEK: ReadonlyMap<string, string> = new Map(
  Object.entries({
    α: 'alpha',
    β: 'beta',
    γ: 'gamma',
    δ: 'delta',
    ε: 'epsilon',
    ζ: 'zeta',
    η: 'eta',
    θ: 'theta',
    ι: 'iota',
    κ: 'kappa',
    λ: 'lambda',
    μ: 'mu',
    ν: 'nu',
    ξ: 'xi',
    π: 'pi',
    ρ: 'rho',
    σ: 'sigma',
    ς: 'varsigma',
    τ: 'tau',
    υ: 'upsilon',
    φ: 'phi',
    χ: 'chi',
    ψ: 'psi',
    ω: 'omega',
    Γ: 'Gamma',
    Δ: 'Delta',
    Θ: 'Theta',
    Λ: 'Lambda',
    Ξ: 'Xi',
    Φ: 'Phi',
    Ψ: 'Psi',
    Ω: 'Omega',
  }),
);

function spellings(groups: Record<string, string>): ReadonlyMap<string, string> {
  return new Map(
    Object.entries(groups).flatMap(([meaning, written]) =>
      written.split(' ').map((spelling) => [spelling, meaning] as const),
    ),
  );
}

/** Each way to write an operator or bracket. `⟨` and `⟩` are bars that say whether they open or close. */
export const OPERATORS = spellings({
  '+': '+',
  '-': '- − – — ‐ ‑ ‒',
  '*': '* .* × · ⋅ ∙ • ∗ \\cdot \\times \\ast',
  '/': '/ ./ ÷ ⁄ ∕ \\div',
  '^': '^ ** .^ ˆ',
  '!': '!',
  ',': ',',
  ';': ';',
  '(': '(',
  ')': ')',
  '[': '[ \\lbrack',
  ']': '] \\rbrack',
  '{': '{ \\{ \\lbrace',
  '}': '} \\} \\rbrace',
  '|': '| ∣ \\vert',
  '⟨': '\\lvert \\left| \\left\\vert \\bigl| \\Bigl|',
  '⟩': '\\rvert \\right| \\right\\vert \\bigr| \\Bigr|',
  '√': '√',
  '∂': '∂ \\partial',
  '=': '= == := ≡ ≔ \\equiv \\coloneqq \\triangleq',
  '<': '< \\lt',
  '>': '> \\gt',
  '<=': '<= ≤ ⩽ \\le \\leq \\leqslant',
  '>=': '>= ≥ ⩾ \\ge \\geq \\geqslant',
  '!=': '!= ≠ \\ne \\neq',
  '->': '-> → ⟶ \\to \\rightarrow \\longrightarrow',
});

/** Other names for the grammar's functions, in lower case. */
export const FUNCTION_NAMES = spellings({
  log: 'ln',
  asin: 'arcsin',
  acos: 'arccos',
  atan: 'arctan',
  abs: 'fabs absolute',
  sign: 'sgn signum',
  step: 'unitstep heavisidetheta',
  min: 'minimum fmin',
  max: 'maximum fmax',
  pow: 'power',
  sigmoid: 'expit logistic logisticsigmoid',
});

/** Other names for symbols, as they are after a backslash or in Unicode. */
export const LETTER_NAMES = spellings({
  inf: 'infty ∞',
  star: 'ast * ⋆ ★ ∗',
  epsilon: 'varepsilon',
  theta: 'vartheta',
  phi: 'varphi',
  rho: 'varrho',
});

export const ACCENTS = spellings({
  tilde: 'tilde widetilde \u0303',
  hat: 'hat widehat \u0302',
  bar: 'bar overline \u0304 \u0305',
});

/** Commands that only choose how their argument looks. */
export const FONTS =
  /^(?:math(?:rm|it|cal|bf|sf|tt|scr|frak|bb|op)|text(?:rm|it|bf|sf|tt|normal)?|operatorname|boldsymbol|bm)$/;

/** Spacing, sizing and alignment, which carry no meaning. */
export const LAYOUT =
  /[\s\p{Cf}~&]+|\\[,;:! ]|\\(?:left|right)\.|\\(?:left|right|[bB]igg?[lr]?|q?quad|(?:display|text)style|rm)(?![a-zA-Z])/uy;

export const PYTHON_MODULES =
  /(?:(?:np|numpy|jnp|jax|math|torch|tf|scipy|special|sp|sympy|mp|mpmath|nn|functional|F|Math)\.)+(?=[a-zA-Z])/y;
