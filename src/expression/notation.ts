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
  '‖': '‖ ∥ \\| \\Vert \\lVert \\rVert',
  '√': '√',
  '∂': '∂ \\partial',
  '=': '= == := =: ≡ ≔ \\equiv \\coloneqq \\eqqcolon \\triangleq',
  '<': '< \\lt',
  '>': '> \\gt',
  '<=': '<= ≤ ⩽ \\le \\leq \\leqslant',
  '>=': '>= ≥ ⩾ \\ge \\geq \\geqslant',
  '!=': '!= ≠ \\ne \\neq',
  '~': '∼ \\sim',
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
  step: 'heavisidetheta',
  min: 'minimum fmin',
  max: 'maximum fmax',
  clip: 'clamp',
  pow: 'power',
  cbrt: 'cuberoot',
  nthroot: 'real_root surd',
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

/** Notation that is not read, with what to write in its place. */
export const ADVICE = spellings({
  'a wedge has two readings: write min(a, b) for the smaller, or "and" between statements': 'wedge ∧',
  'a vee has two readings: write max(a, b) for the larger, or give each alternative by itself': 'vee ∨',
  "sinc has two readings: write sin(x)/x, or for numpy's sin(pi*x)/(pi*x)": 'sinc',
  'this activation is not built in: write it out, as in where(x > 0, x, exp(x) - 1)': 'elu selu leaky_relu',
  'alternatives cannot be read: give each by itself': 'or lor cup pm mp ± ∓',
  '"much less" and "much greater" say too little to check: name a limit': 'll gg ≪ ≫',
  'a negation cannot be read: write the opposite comparison': 'not neg notin nless ngtr nleq ngeq ≮ ≯ ≰ ≱',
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
  /[\s\p{Cf}~&]+|\\[,;:! ]|\\(?:left|right)\.|\\(?:left|right|middle|[bB]igg?[lrm]?|q?quad|(?:display|text|script)style|(?:thin|med|thick|en)space|rm|bf|it|cal)(?![a-zA-Z])/uy;

const TEXT = String.raw`\\(?:text(?:rm|normal)?|mathrm|mbox)\s*\{[\s~]*`;
const word = (words: string): string => String.raw`${TEXT}(?:${words})[\s~.,:]*\}|(?:${words})(?![a-zA-Z_])`;
const sticky = (source: string): RegExp => new RegExp(source, 'uy');

/** The tokens of conditions, which only kernels and teachers have. An empty meaning is layout. */
export const CONDITION_TOKENS: readonly (readonly [meaning: string, written: RegExp])[] = [
  ['==', /==/y],
  ['?', /\?/y],
  [':', /:(?!=)/y],
  ['if', sticky(word('if|for|when'))],
  ['else', sticky(word('else|elsewhere|otherwise'))],
  ['and', sticky(String.raw`${word('and')}|\\(?:land|wedge)(?![a-zA-Z])|\\&|∧`)],
  ['or', sticky(String.raw`${word('or')}|\\(?:lor|vee)(?![a-zA-Z])|∨`)],
  [
    'indicator',
    /(?:\\(?:math(?:bb|bbm|bf|ds)|bm|boldsymbol)\s*(?:\{\s*[1I]\s*\}|[1I])|𝟙|𝕀)\s*_?|[1I]_(?=\{)|(?:Boole|float)(?=[([])/uy,
  ],
  ['', /\.(?:float|double)\(\)|\.astype\([\w.]+\)/y],
];

/** In LaTeX these two are layout. */
export const CODE_TOKENS: typeof CONDITION_TOKENS = [
  ['and', /&&?(?!\s*=)/y],
  ['~', /~/y],
];

export const CASES = {
  begin: /\\begin\s*\{d?cases\*?\}|\\left\s*\\(?:\{|lbrace)\s*\\begin\s*\{array\}\s*\{[lcr ]*\}/y,
  end: /\\end\s*\{(?:d?cases\*?|array)\}/y,
  tokens: [
    ['\\\\', /\\\\(?:\[[^\]]*\])?/y],
    ['&', /&/y],
    ['==', /==?/y],
    ['', /[.,;](?=\s*(?:&|\\\\|\\end|\\text|\\q?quad))/y],
    // A condition set as text, as in \text{if $x > 0$}.
    ['if', sticky(String.raw`${TEXT}(?:if|for|when)\s*\$`)],
    ['', /\$[\s.,;]*\}|\$/y],
  ] as typeof CONDITION_TOKENS,
};

export const PYTHON_MODULES =
  /(?:(?:np|numpy|jnp|jax|math|torch|tf|scipy|special|sp|sympy|mp|mpmath|nn|functional|F|Math)\.)+(?=[a-zA-Z])/y;

/** Functions of libraries that share a name with another function of ours. */
export const LOOK_ALIKES: readonly (readonly [written: RegExp, difference: string])[] = [
  [
    /\.hermite$/,
    "that library's hermite is the physicists' polynomial, and ours is the probabilists' with unit norm",
  ],
  [/^jax\..*gelu$/, "jax's gelu is the tanh approximation by default, and ours is exact"],
];
