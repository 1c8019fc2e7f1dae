// Rewrites what surrounds the expressions of a typeset formula, so that the rest of the reading meets one spelling.

import { Reader } from './reader.js';

const WORDS = String.raw`for(?: (?:all|any|every))?|if|when(?:ever)?|provided(?: that)?|as|and|where|with|otherwise|else`;
/** The source of a pattern for the words that join the clauses of a formula. */
export const CONNECTIVE = String.raw`(?<![\w\\])(?:${WORDS})(?!\w)`;

const PROSE = new RegExp(String.raw`^[\s,.;(]*(?:${CONNECTIVE}|$)`);
/** Says why a step holds, or in what sense a limit does. */
const REMARK = /^[\s,(]*(?:by|from|using|see|in probability|almost surely|a\.s\.)(?![a-z])/i;
const EQUATION_NUMBER = /(?:\\quad|\\eqno)\s*\((?:[A-Z]\.?)?\d+(?:\.\d+)?[a-z]?\)(?=[\s$]*$)/;
const INTERVAL =
  /([^\s,&]+)\s*(?:\\in(?![a-zA-Z])|∈)\s*(?:\\left)?([([])([^,()[\]]+),([^,()[\]]+?)(?:\\right)?([)\]])/g;

/** Replaces each use of a command, with whatever `rewrite` reads after it. */
function rewriting(text: string, command: RegExp, rewrite: (reader: Reader, name: string) => string): string {
  const found = command.exec(text);
  if (!found) return text;
  const reader = new Reader(text, found.index + found[0].length);
  const replacement = rewrite(reader, found[0]);
  return text.slice(0, found.index) + replacement + rewriting(text.slice(reader.at), command, rewrite);
}

function prose(reader: Reader, name: string): string {
  const words = reader.argument();
  if (REMARK.test(words)) return ' ';
  return PROSE.test(words) ? ` ${words.replaceAll('$', '')} ` : `${name}{${words}}`;
}

/** Of all that is written on a comparator, only a limit is kept. `\limit` is that of both sides, as `\lim` is of one. */
function annotated(comparator: string, ...remarks: readonly (string | undefined)[]): string {
  const limits = remarks.filter((remark) => /\\(?:to|rightarrow)(?![a-zA-Z])|→/.test(remark ?? ''));
  return ` ${comparator} ${limits.map((limit) => `\\limit_{${limit}} `).join('')}`;
}

function stacked(reader: Reader, name: string): string {
  if (name === '\\xrightarrow') return annotated('\\to', reader.optional(), reader.argument());
  const remark = reader.argument();
  return annotated(plainly(reader.argument()), remark);
}

function braced(reader: Reader): string {
  const inside = plainly(reader.argument());
  if (reader.take(/[_^]/y)) reader.argument();
  return inside;
}

export function plainly(formula: string): string {
  const spaced = formula
    .replace(/\\\\|\\[,;:!\s]|~/g, (found) => (found === '\\\\' ? found : ' '))
    .replace(/\\qquad(?![a-zA-Z])/g, '\\quad')
    .replace(/\\forall(?![a-zA-Z])|∀/g, ' for ')
    .replace(/\\(?:downarrow|searrow)\s*([\d.]+)/g, '\\to $1^+')
    .replace(/\\(?:uparrow|nearrow)\s*([\d.]+)/g, '\\to $1^-')
    .replace(
      /\\left\s*\\\{\s*\\begin\{(?:array\}\s*\{(?:[^{}]|\{[^{}]*\})*|aligned|matrix)\}/g,
      '\\begin{cases}',
    )
    .replace(/\\end\{(?:array|aligned|matrix)\}\s*\\right\s*\./g, '\\end{cases}')
    .replace(/\\left\s*\.((?:(?!\\left\s*\.)[^])*?)\\right\s*(?:\||\\r?vert)\s*_/g, '{($1)}|_')
    .replace(/\s+/g, ' ');
  const worded = rewriting(spaced, /\\(?:text(?:rm|normal|it)?|mbox|mathrm)(?=\s*\{)/, prose);
  const bare = rewriting(worded, /\\(?:under|over)brace(?![a-zA-Z])/, braced);
  return (
    rewriting(bare, /\\(?:xrightarrow|overset|underset|stackrel)(?![a-zA-Z])/, stacked)
      .replace(EQUATION_NUMBER, '')
      .replace(/\\quad\s*\(\s*\)|\{\}/g, '')
      .replace(INTERVAL, (_, name: string, opener: string, low: string, high: string, closer: string) =>
        [low, opener === '[' ? '<=' : '<', name, closer === ']' ? '<=' : '<', high].join(' '),
      )
      // Macros often wrap a symbol in braces, which would cut it off from its subscript.
      .replace(
        /(?<![}\w^]|\\[a-zA-Z]+ )\{(\\?[a-zA-Z]+(?:\s*\{\\?[a-zA-Z]+\}| \\?[a-zA-Z]+)?)\} ?(?=_)/g,
        '$1',
      )
      .replace(/ +_/g, '_')
      .replace(/ +/g, ' ')
      .trim()
  );
}
