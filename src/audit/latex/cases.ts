// Takes `cases` and `\lim` out of a claim, which leaves plain relations, each with its conditions and its limit.

import type { Case } from '../../check/formula/read.js';
import { InputError } from '../../errors.js';
import { type Clause, fragmentsOf } from './clauses.js';
import { hasArrow, linksOf, linkText, RELATION, splitTop } from './outline.js';
import { Reader } from './reader.js';
import { ROW_END } from './rows.js';

const INNERMOST_CASES = /\\begin\{[dr]?cases\*?\}((?:(?!\\begin\{)[^])*?)\\end\{[dr]?cases\*?\}/;
const NEGATION: Readonly<Record<string, string>> = {
  '=': '!=',
  '!=': '=',
  '<': '>=',
  '<=': '>',
  '>': '<=',
  '>=': '<',
};
const MOST_CASES = 64;

/** The theorem's own limit, which its symbols already stand for. */
const isOfSize = (limit: string): boolean =>
  /^[\s$]*[dn](?:\s*,\s*[dn])?\s*(?:\\to|\\rightarrow|->|→)\s*\+?(?:\\infty|inf|∞)[\s$.]*$/.test(limit);

/** Each way for all the earlier rows to fail, which one failed link of each is enough for. */
function otherwise(earlier: readonly (readonly string[])[]): string[][] {
  if (earlier.flat().some(hasArrow)) throw new InputError('"otherwise" has no meaning after a limit');
  let ways: string[][] = [[]];
  for (const conditions of earlier) {
    const failures = conditions
      .flatMap(linksOf)
      .map((link) => linkText({ ...link, comparator: NEGATION[link.comparator] }));
    ways = ways.flatMap((way) => failures.map((failure) => [...way, failure])).slice(0, MOST_CASES + 1);
  }
  return ways;
}

function branchesOf({ claim, conditions }: Clause): Clause[] {
  const found = INNERMOST_CASES.exec(claim);
  if (!found) return [{ claim, conditions }];
  const [before, after] = [claim.slice(0, found.index), claim.slice(found.index + found[0].length)];
  if (/\\begin\{/.test(before + after))
    throw new InputError('one formula can hold only one cases environment');
  const earlier: string[][] = [];
  const rows = splitTop(found[1], ROW_END, 'groups').filter(({ text }) => text.trim() !== '');
  const branches = rows.flatMap(({ text }) => {
    const rest = text.replace(/\b(?:otherwise|else)\b/, '');
    const [value, ...own] = fragmentsOf(rest.replaceAll('$', '').replace(/(?<!\\)&/g, ' ; ')).map(
      (each) => each.text,
    );
    if (value === undefined) throw new InputError('a row of the cases has no value');
    const ways = rest === text ? [[]] : otherwise(earlier);
    earlier.push(own);
    const bare = value.replace(/\.$/, '');
    // Round brackets alone would make the value an argument of the symbol before it.
    const written = before.trim() === '' && after.trim() === '' ? bare : `${before}{(${bare})}${after}`;
    return ways.map((way) => ({ claim: written, conditions: [...conditions, ...own, ...way] }));
  });
  if (branches.length > 0 && branches.length <= MOST_CASES) return branches;
  throw new InputError(`a formula must have from 1 to ${MOST_CASES} cases`);
}

/** The claim without the `\lim` at the start of any side, the limits that those name, and the sides outside a `\lim`. */
function withoutLim(claim: string): { claim: string; limits: string[]; values: string[] } {
  const [limits, values]: string[][] = [[], []];
  const sides = splitTop(claim, RELATION).map(({ text, after }) => {
    const reader = new Reader(text);
    while (reader.take(/\\lim(?:it)?_/y)) limits.push(reader.argument());
    if (reader.at === 0) values.push(text);
    return after + (reader.at > 0 ? ' ' : '') + text.slice(reader.at);
  });
  const isOfOneSide = /\\lim_/.test(claim) && !limits.every(isOfSize);
  return { claim: sides.join('').trim(), limits, values: isOfOneSide ? values : [] };
}

/** `given` is the limit from a flag or a marker. */
export function casesOf(clause: Clause, given: string | undefined): Case[] {
  return branchesOf(clause).flatMap((branch) => {
    const { claim, limits: written, values } = withoutLim(branch.claim);
    const named = [
      ...written,
      ...branch.conditions.filter(hasArrow),
      ...(given === undefined ? [] : [given]),
    ];
    const limits = new Map(
      named.filter((each) => !isOfSize(each)).map((each) => [each.replace(/\s/g, ''), each]),
    );
    if (limits.size > 1)
      throw new InputError(`only one limit can be taken, but got ${[...limits.values()].join(' and ')}`);
    const [limit] = limits.values();
    const assume = branch.conditions.filter((each) => !hasArrow(each));
    const links = linksOf(claim);
    if (links.length < 2 || !hasArrow(claim)) return [{ claim, assume, limit, values }];
    // In "a = b -> c" only the arrow is a limit. Taking the equality as one would let a term that vanishes be wrong.
    return links.map((link) => ({
      claim: linkText(link),
      assume,
      limit: link.comparator === '->' ? limit : undefined,
    }));
  });
}
