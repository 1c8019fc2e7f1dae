// The top level of a formula: what stands outside all its brackets and environments.

import { OPERATORS } from '../../expression/notation.js';

const HIDDEN = '□';
const TOKEN = /\\(?:begin|end)\s*\{[^{}]*\}|\\[a-zA-Z]+|\\?[^]/g;
const COMPARATORS = ['=', '<', '<=', '>', '>=', '!=', '->', '~'];

const spellings = [...OPERATORS]
  .filter(([, meaning]) => COMPARATORS.includes(meaning))
  .map(([spelling]) => spelling.replace(/^\\(.*)/, '\\\\$1(?![a-zA-Z])'))
  .sort((a, b) => b.length - a.length);

/** The source of a pattern for any comparator. */
export const RELATION = `(?:${[...spellings, String.raw`\\xrightarrow(?![a-zA-Z])`].join('|')})`;
/** The same for anything that needs an operand on its right. */
export const OPERATOR = String.raw`(?:${RELATION}|[-−+*/×·]|\\(?:times|cdot)(?![a-zA-Z]))`;

/**
 * The text at the same length, with all that is nested hidden. One row of several may open a round or square bracket that
 * the next one closes, so for rows only TeX's own groups count.
 */
export function outline(text: string, nesting: 'groups' | 'brackets' = 'brackets'): string {
  const [opens, closes] =
    nesting === 'groups'
      ? [/^(?:\\begin\s*)?\{/, /^\}|^\\end\s*\{/]
      : [/^(?:\\begin\s*|\\)?[{([]/, /^\\?[})\]]|^\\end\s*\{/];
  let depth = 0;
  return text.replace(TOKEN, (token) => {
    if (closes.test(token)) depth--;
    const shown = depth > 0 ? HIDDEN.repeat(token.length) : token;
    if (opens.test(token)) depth++;
    return shown;
  });
}

export interface Part {
  readonly text: string;
  readonly start: number;
  /** The separator that came before it. */
  readonly after: string;
}

export function splitTop(text: string, separator: string, nesting?: 'groups'): Part[] {
  const parts: Part[] = [];
  let start = 0;
  let after = '';
  for (const { index, 0: found } of outline(text, nesting).matchAll(new RegExp(separator, 'gu'))) {
    parts.push({ text: text.slice(start, index), start, after });
    [start, after] = [index + found.length, text.slice(index, index + found.length)];
  }
  return [...parts, { text: text.slice(start), start, after }];
}

export const hasRelation = (text: string, nesting?: 'groups'): boolean =>
  new RegExp(RELATION, 'u').test(outline(text, nesting));
export const startsWith = (text: string, pattern: string): boolean =>
  new RegExp(`^\\s*${pattern}`, 'u').test(text);
/** The sign of a one-sided limit, as in `0^+`, needs nothing after it. */
export const isUnfinished = (text: string): boolean =>
  new RegExp(`(?<![\\^_0])${OPERATOR}$|${RELATION}$`, 'u').test(text.trimEnd().slice(-20));

/** In braces if it is a whole expression. What a box or a brace sets apart has no printed brackets, as a group has none. */
export const grouped = (text: string): string =>
  hasRelation(text) ||
  startsWith(text, OPERATOR) ||
  isUnfinished(text) ||
  !/[-−+]/.test(outline(text)) ||
  /&|\\\\/.test(text)
    ? text
    : `{${text}}`;

/** In round brackets alone, or with a brace that touches them, it would be an argument of the symbol before it. */
export const asFactor = (text: string): string => `{ (${text})}`;

export interface Link {
  readonly left: string;
  /** In its plain spelling. */
  readonly comparator: string;
  readonly right: string;
}

/** `a < b = c` is `a < b` and `b = c`. */
export function linksOf(text: string): Link[] {
  const sides = splitTop(text, RELATION);
  return sides.slice(1).map(({ text: right, after }, index) => ({
    left: sides[index].text.trim(),
    comparator: (OPERATORS.get(after) ?? '->').replace('~', '∼'),
    right: right.trim(),
  }));
}

export const hasArrow = (text: string): boolean =>
  linksOf(text).some(({ comparator }) => comparator === '->');

export const linkText = ({ left, comparator, right }: Link): string => `${left} ${comparator} ${right}`;

export interface Bound {
  readonly side: string;
  /** 1 if the side is bounded from below, −1 from above, and 0 by an equality or its negation. */
  readonly direction: number;
  readonly by: string;
}

/** What a condition says of each side that is no number. */
export const boundsIn = (text: string): Bound[] =>
  linksOf(text)
    .filter(({ comparator }) => comparator !== '->')
    .flatMap(({ left, comparator, right }) => {
      const direction = { '<': -1, '>': 1 }[comparator[0]] ?? 0;
      return [
        { side: left, direction, by: right },
        { side: right, direction: -direction, by: left },
      ];
    })
    .filter(({ side }) => /[a-zA-Z]/.test(side));
