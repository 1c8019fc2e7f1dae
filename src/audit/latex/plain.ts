// Rewrites what surrounds the expressions of a typeset formula, so that the rest of the reading meets one spelling.

import { InputError } from '../../errors.js';
import { asFactor, grouped, OPERATOR, outline, RELATION } from './outline.js';
import { Reader } from './reader.js';
import { tokensIn } from './spellings.js';

const WORDS = String.raw`for(?: (?:all|any|every))?|if|when(?:ever)?|provided(?: that)?|as|since|and|hence|where|with|otherwise|else`;
/** The source of a pattern for the words that join the clauses of a formula. */
export const CONNECTIVE = String.raw`(?<![\w\\])(?:${WORDS})(?!\w)`;

const PROSE = new RegExp(String.raw`^[\s,.;()]*(?:${CONNECTIVE}|$)`);
/** Says why a step holds, or in what sense a limit does. */
const REMARK = /^[\s,(]*(?:by|from|using|see|in probability|almost surely|a\.s\.?|w\.h\.p\.?)(?![a-z])/i;
/** Other words for those that join clauses. */
const SYNONYMS: readonly (readonly [RegExp, string])[] = [
  [/\b(?:if and only if|iff)\b/, '\\iff '],
  [/^[\s,]*(?:implies|only if)\b/, '\\implies '],
  [/^([\s,(]*)(?:assuming(?: that)?|given(?: that)?|as long as|so long as|valid (?:for|when))\b/, '$1if'],
  [/^([\s,(]*)because\b/, '$1since'],
  [/^[\s,]*(?:and\s+)?(?:so that|so|hence|thus|therefore|i\.e\.|that is)[\s,]*$/, 'hence'],
  [
    /^[\s,]*(?:whence|(?:from|by|using)\s.*\b(?:get|obtain|have|follows|find|see)(?: that)?|(?:from|by) (?:which|this|here))[\s,:]*$/,
    'hence',
  ],
  [/\bfor each\b/, 'for all'],
];
const ASIDE = /\\quad\s*(?:\\text\{\s*\([\p{L}\s'’.–-]+\)\s*\}|\(\s*\\text\{[\p{L}\s'’.–-]+\}\s*\))[\s.,]*$/u;
/** An aside with none of these may be a condition in words, as "(ridgeless)" is. */
const REASON =
  /Jensen|Cauchy|H.lder|Young|Slutsky|Woodbury|Sherman|AM.+GM|Taylor|inequality|identity(?! (?:cov|matri|design|feat|case))|definition|rule|theorem|lemma|algebra|simplif|rearrang|expand|linearity|substitut/i;
const MODE = /^\s*(?:almost|(?:in\s+)?(?:probab|distrib|mean|expect)|weakly|uniformly)/i;

/** The words say why a step holds, or in what sense, and put no condition on it. */
export const isReason = (words: string): boolean => [REMARK, REASON, MODE].some((each) => each.test(words));

const FROM = String.raw`\(?\s*from (?:(below|the left)|above|the right)\s*\)?[\s.,]*`;
/** After the target of a limit: in a text of its own, or at the end of the one that holds the limit. */
const FROM_A_SIDE = new RegExp(
  String.raw`(?<=[\w}])(?:\s|\\quad)*\(?\\text\{\s*${FROM}\}\)?|(?<=[\w}])\$\s*${FROM}(?=\})`,
  'g',
);
/** `j = 1, \dots, p` says only that a formula holds for each index. */
const EVERY_INDEX =
  /(?:,|\\quad|\bfor(?: all)?\b)(?:[\s,]|\\quad|for(?: all)?\b)*[ijk]\s*=\s*1\s*,(?:\s*\d\s*,)*\s*(?:\.\.\.|\\[lc]?dots)\s*,?\s*[a-zA-Z]?[\s.,]*$/;
/** `for x, y > 0`. */
const SHARED_BOUND =
  /(?<=\b(?:for|all|any|every|if)\s+)((?:\\?[a-zA-Z]+\s*,\s*)+\\?[a-zA-Z]+\s*)((?:>|\\geq?)\s*0)(?![\d.]\d)/g;
/** `A and B have the same limit`, where B may be a chain. */
const SAME_LIMIT =
  /\\text\{\s*and\s*\}(?!.*\\text\{\s*and\s*\})(.*?)\\text\{\s*have the same (?:asymptotic |almost sure )?limit[\s,.]*\}/;
const ARROW = String.raw`\\(?:to|(?:long)?rightarrow)(?![a-zA-Z])`;
const EQUATION_NUMBER = /(?:\\quad|\\eqno)\s*(?:\((?:[A-Z]\.?)?\d+(?:\.\d+)?[a-z]?\)|\[\d+\])(?=[\s$.,]*$)/;
const INTERVAL =
  /(?:\\in(?![a-zA-Z])|∈)\s*(?:\\left)?([([])([^,()[\]]+),([^,()[\]]+?)(?:\\right)?([)\]])(?!\s*\^)/;
const BEFORE_SIDE = new RegExp(
  String.raw`(?<relation>${RELATION})|[,;&]|\\\\|\\(?:quad|implies|iff|[a-zA-Z]*arrow|begin\{\w+\*?\})(?![a-zA-Z])|${CONNECTIVE}|(?<opener>[([{])|(?<closer>[)\]}])`,
  'gu',
);

/** A wedge is also the smaller of two numbers, unless a gap sets it apart. */
const AND =
  /\\land(?![a-zA-Z])|(?<!\\)\\&|(?<=\\quad\s*)(?:\\wedge(?![a-zA-Z])|∧)|(?:\\wedge|∧)(?=\s*\\quad)/g;

const ALIGNED = new RegExp(String.raw`&\s*${OPERATOR}|${OPERATOR}\s*&|^\s*&|&\s*$`, 'u');

const SPACE = /\\[,;:!>\s]|~|\\(?:thin|med|thick|en)space(?![a-zA-Z])/g;
const SPACES = new RegExp(String.raw`\\\\|(?:(?:${SPACE.source})\s*)+`, 'g');
/** In eighteenths of a quad. The others are a space between words. */
const WIDTHS: Readonly<Partial<Record<string, number>>> = {
  '\\!': -3,
  '\\,': 3,
  '\\thinspace': 3,
  '\\:': 4,
  '\\>': 4,
  '\\medspace': 4,
  '\\;': 5,
  '\\thickspace': 5,
  '\\enspace': 9,
};

/** From half a quad on, a gap sets things apart and is no product. */
function gapOf(spaces: string): string {
  const width = (spaces.match(SPACE) ?? []).reduce((sum, space) => sum + (WIDTHS[space] ?? 6), 0);
  return width >= 9 ? ' \\quad ' : ' ';
}

/** Replaces each use of a command, with whatever `rewrite` reads after it. */
function rewriting(text: string, command: RegExp, rewrite: (reader: Reader, name: string) => string): string {
  const found = command.exec(text);
  if (!found) return text;
  const reader = new Reader(text, found.index + found[0].length);
  const replacement = rewrite(reader, found[0]);
  return text.slice(0, found.index) + replacement + rewriting(text.slice(reader.at), command, rewrite);
}

function prose(reader: Reader, name: string): string {
  const written = reader.argument();
  if (written !== '' && written.trim() === '') return ' \\quad ';
  if (new RegExp(`^${FROM}$`).test(written)) return written;
  const words = SYNONYMS.reduce((text, [pattern, word]) => text.replace(pattern, word), written);
  const hasCondition = /[$\\]/.test(words) && /\b(?:as|for|if|when)\b/.test(words);
  if (REMARK.test(words))
    return hasCondition ? ` ${words.replace(/^.*?\b(?=as|for|if|when)/, '').replaceAll('$', '')} ` : ' ';
  const isProse = PROSE.test(words) || /^\s*\\i(?:ff|mplies) /.test(words);
  return isProse ? ` ${words.replace(/\$|\\(?:begin|end)\{math\}|\\[()]/g, '')} ` : `${name}{${written}}`;
}

/** `{a \over b}`, whose group may also be a `\left` and its `\right`. */
function withFractions(text: string): string {
  const over = /\\over(?![a-zA-Z])/.exec(text);
  if (!over) return text;
  const opened: RegExpExecArray[] = [];
  for (const found of text.matchAll(/\\(?:left|right)(?![a-zA-Z])\s*(?:\\[a-zA-Z]+|\\?.)|\\.|[{}]/g)) {
    if (/^(?:\{|\\left)/.test(found[0])) opened.push(found);
    const opener = /^(?:\}|\\right)/.test(found[0]) ? opened.pop() : undefined;
    if (!opener || opener.index > over.index || found.index < over.index) continue;
    const start = opener.index + opener[0].length;
    const fraction = `\\frac{${text.slice(start, over.index)}}{${text.slice(over.index + over[0].length, found.index)}}`;
    return withFractions(text.slice(0, start) + fraction + text.slice(found.index));
  }
  throw new InputError('\\over has no braces around it, so TeX puts all that is before it above the line');
}

/** `a + b \in (0, 1)` bounds the whole side before it, which may also end a chain. */
function withIntervals(text: string): string {
  const found = INTERVAL.exec(text);
  if (!found) return text;
  const [whole, opener, low, high, closer] = found;
  const starts = [{ at: 0, isChained: false }];
  for (const { index, 0: token, groups } of text.slice(0, found.index).matchAll(BEFORE_SIDE)) {
    if (!groups?.opener) starts.pop();
    if (!groups?.closer) starts.push({ at: index + token.length, isChained: groups?.relation !== undefined });
  }
  const { at = 0, isChained = false } = starts.at(-1) ?? {};
  const side = text.slice(at, found.index);
  const lower = `${low} ${opener === '[' ? '<=' : '<'} ${side}`;
  const upper = `${closer === ']' ? '<=' : '<'} ${high}`;
  const bounds = isChained ? `${side} ${upper} and ${lower}` : `${lower} ${upper}`;
  return withIntervals(`${text.slice(0, at)} ${bounds}${text.slice(found.index + whole.length)}`);
}

export const ONE_SIDED = /\\(?:down|up|se|ne)arrow(?![a-zA-Z])|[↓↑↘↗]/;
const AFTER_TARGET = new RegExp(
  String.raw`[,;$&]|\\\\|\\(?:quad|text|mbox|right\s*$)|${RELATION}|${CONNECTIVE}|\.?\s*$`,
  'u',
);

/** The target runs to the end of its clause, or of the bracket around the arrow. */
function oneSided(reader: Reader, arrow: string): string {
  const rest = reader.text.slice(reader.at);
  const own = outline(`(${rest}`).slice(1).search(/[^□]/);
  const inside = own < 0 ? rest : rest.slice(0, own);
  const target = inside.slice(0, AFTER_TARGET.exec(outline(inside))?.index);
  reader.at += target.length;
  const side = /down|se|[↓↘]/.test(arrow) ? '+' : '-';
  return `\\to ${target.replace(new RegExp(String.raw`\^\{?[${side}]\}?\s*$`), '').trim()}^${side} `;
}

/** `\to_p` and `\longrightarrow^{a.s.}_{n \to \infty}`. */
function scripted(reader: Reader): string {
  const remarks: string[] = [];
  while (reader.take(/[_^]/y)) remarks.push(reader.argument());
  return annotated('\\to', ...remarks);
}

/** Of all that is written on a comparator, only a limit is kept. `\limit` is that of both sides, as `\lim` is of one. */
function annotated(comparator: string, ...remarks: readonly (string | undefined)[]): string {
  const limits = remarks.filter((remark) => new RegExp(`${ARROW}|→`).test(remark ?? ''));
  const from = new RegExp(FROM).exec(remarks.join(' '));
  const side = from ? `^${from[1] ? '-' : '+'}` : '';
  return ` ${comparator} ${limits.map((limit) => `\\limit_{${limit}${side}} `).join('')}`;
}

function stacked(reader: Reader, name: string): string {
  if (name.endsWith('rightarrow')) return annotated('\\to', reader.optional(), reader.argument());
  const remark = reader.argument();
  return annotated(plainly(reader.argument()), remark);
}

function braced(reader: Reader): string {
  const inside = plainly(reader.argument());
  if (reader.take(/[_^]/y)) reader.argument();
  return grouped(inside);
}

/** `a (= b) = c` is a chain. After more than one symbol, the aside may be about the last alone. */
function withoutAside(text: string): string {
  return text.replace(/^([^()=]*)\(\s*(=[^()]*)\)(?=\s*=)/, (_, side: string, aside: string) => {
    if (tokensIn(side).length === 2) return side + aside;
    throw new InputError(
      `"(${aside})" has two readings: it is about all that stands before it, or about the last symbol`,
    );
  });
}

/** Outside LaTeX an ampersand means "and", and a tilde compares. In LaTeX both are layout. */
export function fromCode(text: string): string {
  if (text.includes('\\')) return text;
  const compared = text.replace(/([^=<>~\s]\s*)~(?=\s*[^=<>~\s])/gu, '$1∼');
  return ALIGNED.test(text) ? compared : compared.replace(/&&?/g, ' and ');
}

export function plainly(formula: string): string {
  const spaced = withFractions(formula)
    .replace(SPACES, (found) => (found === '\\\\' ? found : gapOf(found)))
    .replace(/\\not\s*=/g, '\\neq ')
    .replace(/\\m(left|right)(?![a-zA-Z])/g, '\\$1')
    .replace(/(?<!\\)\|\s*\|([^|]+?)(?<!\\)\|\s*\|/g, '\\|$1\\|')
    .replace(/\\mathop\s*\{\s*(\\(?:to|(?:long)?rightarrow|lim))\s*\}/g, '$1')
    .replace(/\\qquad(?![a-zA-Z])/g, '\\quad')
    .replace(AND, ' and ')
    .replace(/\\forall(?![a-zA-Z])|∀/g, ' for all ')
    .replace(
      /\\left\s*\\\{\s*\\begin\{(?:array\}\s*\{(?:[^{}]|\{[^{}]*\})*|aligned|matrix)\}/g,
      '\\begin{cases}',
    )
    .replace(/\\end\{(?:array|aligned|matrix)\}\s*\\right\s*\./g, '\\end{cases}')
    .replace(/\\left\s*\.((?:(?!\\left\s*\.)[^])*?)\\right\s*(?:\||\\r?vert)\s*_/g, `${asFactor('$1')}|_`)
    .replace(/\^\s*\{\s*(\*|\\star|\\ast)\s*(T|\\top|\\intercal|\\mathsf\{T\})\s*\}/g, '^{$1}^{$2}')
    .replace(/\s+/g, ' ')
    .replace(FROM_A_SIDE, (found) => `^${/below|left/.test(found) ? '-' : '+'} `)
    .replace(SAME_LIMIT, ' \\to $1');
  const sided = rewriting(spaced, ONE_SIDED, oneSided);
  const worded = rewriting(sided, /\\(?:text(?:rm|normal|it)?|mbox|mathrm)(?=\s*\{)/, prose);
  const bare = rewriting(worded, /\\(?:under|over)brace(?![a-zA-Z])/, braced);
  const arrowed = rewriting(bare, new RegExp(`${ARROW}(?=\\s*[_^])`), scripted);
  const stripped = rewriting(
    arrowed,
    /\\(?:xrightarrow|xlongrightarrow|overset|underset|stackrel)(?![a-zA-Z])/,
    stacked,
  )
    .replace(EQUATION_NUMBER, '')
    .replace(EVERY_INDEX, '')
    .replace(SHARED_BOUND, (_, names: string, bound: string) => names.replaceAll(',', ` ${bound},`) + bound)
    .replace(ASIDE, (found) => (REASON.test(found) ? '' : found))
    .replace(/\\quad\s*\(\s*\)|\{\}/g, '');
  return (
    withIntervals(withoutAside(stripped))
      // Macros often wrap a symbol in braces, which would cut it off from its subscript.
      .replace(
        /(?<![}\w^]|\\[a-zA-Z]+ )\{(\\?[a-zA-Z]+(?:\s*\{\\?[a-zA-Z]+\}| \\?[a-zA-Z]+)?)\} ?(?=_)/g,
        '$1',
      )
      .replace(/(\\[a-zA-Z]+) \}/g, '$1}')
      .replace(/ +_/g, '_')
      .replace(/ +\^/g, '^')
      .replace(/ +/g, ' ')
      .trim()
  );
}
