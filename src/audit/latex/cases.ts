// Takes `cases` and `\lim` out of a claim, which leaves plain relations, each with its conditions and its limit.

import type { Case } from '../../check/formula/read.js';
import { NEGATED } from '../../check/formula/relations.js';
import { InputError } from '../../errors.js';
import { type Clause, fragmentsOf, type Sense } from './clauses.js';
import { requireLiftable } from './nested-cases.js';
import {
  asFactor,
  hasArrow,
  hasRelation,
  type Link,
  linksOf,
  linkText,
  outline,
  RELATION,
  splitTop,
} from './outline.js';
import { Reader } from './reader.js';
import { ROW_END } from './rows.js';

const INNERMOST_CASES = /\\begin\{[dr]?cases\*?\}((?:(?!\\begin\{)[^])*?)\\end\{[dr]?cases\*?\}/;
const NEGATION: Readonly<Record<string, string>> = NEGATED;
const LIMIT_OF_ARROW = /^(?:\s*\\limit_\{(?:[^{}]|\{[^{}]*\})*\})+/;
const MOST_CASES = 64;

const TENDS = String.raw`\s*(?:\\to|\\(?:long)?rightarrow|->|→)\s*`;
const SIZES = new RegExp(
  String.raw`^[\s$]*([dnpDNP](?:\s*,\s*[dnpDNP])*)${TENDS}\+?(?:\\infty|inf|∞)[\s$.]*$`,
);
const RATIO = new RegExp(String.raw`^[\s$]*(?:[dp]\s*/\s*n|\\frac\{[dp]\}\{n\})${TENDS}\\?gamma[\s$.]*$`);

/** An asymptotic theory's own limit, which its symbols already stand for. */
function isOfSize(limit: string, { isParameter }: Sense): boolean {
  const sizes = SIZES.exec(limit)?.[1].split(/\s*,\s*/);
  return sizes ? !sizes.some(isParameter) : RATIO.test(limit) && isParameter('gamma') && !isParameter('n');
}

/** Each way for all the other rows to fail, which one failed link of each is enough for. */
function otherwise(others: readonly (readonly string[])[]): string[][] {
  if (others.flat().some(hasArrow)) throw new InputError('"otherwise" has no meaning after a limit');
  let ways: string[][] = [[]];
  for (const conditions of others) {
    const failures = conditions
      .flatMap(linksOf)
      .map((link) => linkText({ ...link, comparator: NEGATION[link.comparator] }));
    ways = ways.flatMap((way) => failures.map((failure) => [...way, failure])).slice(0, MOST_CASES + 1);
  }
  return ways;
}

function rowOf(text: string): { value: string; own: string[]; isOtherwise: boolean } {
  const rest = text.replace(/\b(?:otherwise|else)\b/, '');
  const [value, ...own] = fragmentsOf(rest.replaceAll('$', '').replace(/(?<!\\)&/g, ' ; ')).map(
    (each) => each.text,
  );
  if (value === undefined) throw new InputError('a row of the cases has no value');
  return { value, own, isOtherwise: rest !== text };
}

function branchesOf({ claim, conditions }: Clause): Clause[] {
  const found = INNERMOST_CASES.exec(claim);
  if (!found) return [{ claim, conditions }];
  const before = claim.slice(0, found.index);
  const after = claim.slice(found.index + found[0].length);
  if (/\\begin\{/.test(before + after))
    throw new InputError('one formula can hold only one cases environment');
  const rows = splitTop(found[1], ROW_END, 'groups')
    .filter(({ text }) => text.trim() !== '')
    .map(({ text }) => rowOf(text));
  const named = rows.filter(({ isOtherwise }) => !isOtherwise).map(({ own }) => own);
  const branches = rows.flatMap(({ value, own, isOtherwise }) => {
    if (rows.length > 1 && own.length === 0 && !isOtherwise && !hasRelation(value))
      throw new InputError(
        `the row "${value}" of the cases has no condition, so it has two readings: the value otherwise, or part of another row's`,
      );
    const ways = isOtherwise ? otherwise(named) : [[]];
    const bare = value.replace(/\.$/, '');
    const written = before.trim() === '' && after.trim() === '' ? bare : before + asFactor(bare) + after;
    return ways.map((way) => ({ claim: written, conditions: [...conditions, ...own, ...way] }));
  });
  const ofRows = branches.flatMap((each) => each.conditions.slice(conditions.length));
  requireLiftable(ofRows, before, after);
  if (branches.length > 0 && branches.length <= MOST_CASES) return branches;
  throw new InputError(`a formula must have from 1 to ${MOST_CASES} cases`);
}

/** A side with each `\lim` in a product left out, and with its operand put through `change`. */
function withOperands(side: string, change: (operand: string, limit: string) => string): string {
  const found = /\\lim_/.exec(outline(side, 'groups'));
  if (!found) return side;
  const reader = new Reader(side, found.index + found[0].length);
  const limit = reader.argument();
  const before = side.slice(0, found.index);
  const rest = side.slice(reader.at).trimStart();
  if (/[/^]\s*$/.test(before)) throw new InputError('a \\lim can be read only as a term or as a factor');
  const end = /(?<=[^^_*/\s]\s*)[-−+]|(?:\\(?:right|[bB]igg?r?)\s*)?(?<!□)\\?[)\]}]|$/.exec(
    outline(rest),
  )?.index;
  return `${before} ${asFactor(change(rest.slice(0, end), limit))} ${withOperands(rest.slice(end), change)}`;
}

/** The limit of a sum or a product may exist where those of its parts do not, so two are never taken as one. */
function requireOneLim(side: string, sense: Sense): void {
  const operands = new Set<number>();
  for (const { index } of side.matchAll(/\\lim_/g)) {
    const reader = new Reader(side, index);
    const limits: string[] = [];
    while (reader.take(/\\lim_/y)) limits.push(reader.argument());
    if (!limits.every((limit) => isOfSize(limit, sense))) operands.add(reader.at);
  }
  if (operands.size > 1)
    throw new InputError('a side can hold only one limit: state each \\lim in an equation of its own');
}

/** The claim without any `\lim`, the limits that those name, and all that stands outside them. */
function withoutLim(claim: string, sense: Sense): Case & { limits: string[] } {
  const limits: string[] = [];
  const values: string[] = [];
  const factors: string[] = [];
  const sides = splitTop(claim, RELATION).map(({ text, after }) => {
    requireOneLim(text, sense);
    const earlier = limits.length;
    const reader = new Reader(text);
    while (reader.take(/\\lim(?:it)?_/y)) limits.push(reader.argument());
    const outside = withOperands(text, (_, limit) => (isOfSize(limit, sense) ? '1' : '\\infty'));
    if (reader.at === 0) (outside === text ? values : factors).push(outside);
    const side = withOperands(text.slice(reader.at), (operand, limit) => (limits.push(limit), operand));
    if (/\\lim(?![a-zA-Z])/.test(side))
      throw new InputError('a \\lim can be read only as a term or as a factor, with its limit under it');
    const own = limits.slice(earlier);
    if (own.length > 0 && !hasArrow(claim) && own.every((limit) => isOfSize(limit, sense))) values.push(side);
    return after + (reader.at > 0 ? ' ' : '') + side;
  });
  const isOfOneSide = /\\lim_/.test(claim) && !limits.every((limit) => isOfSize(limit, sense));
  return { claim: sides.join('').trim(), limits, ...(isOfOneSide && { values, factors }) };
}

function onlyLimit(named: readonly string[], sense: Sense): string | undefined {
  const limits = new Map(
    named
      .filter((each) => !isOfSize(each, sense))
      .map((each) => [each.replace(new RegExp(TENDS), '→').replace(/[\s\\{}]/g, ''), each]),
  );
  if (limits.size > 1)
    throw new InputError(`only one limit can be taken, but got ${[...limits.values()].join(' and ')}`);
  return [...limits.values()].at(0);
}

/** In "x > 1 -> x^2 > 1" the arrow is no limit: nothing on its left moves. */
function requireNoImplication(links: readonly Link[], hasLimit: boolean, sense: Sense): void {
  const isImplication = ({ left, comparator, right }: Link): boolean =>
    comparator === '->' &&
    (/^[-\d\s./]+$/.test(left) || (!hasLimit && sense.isCondition(`${left} < ${right}`)));
  if (links.slice(1, -1).some(isImplication))
    throw new InputError(
      'this arrow has two readings: a limit, or "implies". For the second, write => or \\Rightarrow',
    );
}

/** Each link takes the limits that are written in it. `given` is the limit from a flag or a marker. */
export function casesOf(clause: Clause, given: string | undefined, sense: Sense): Case[] {
  return branchesOf(clause).flatMap(({ claim, conditions }) => {
    const shared = [...conditions.filter(hasArrow), ...(given === undefined ? [] : [given])];
    const assume = conditions.filter((each) => !hasArrow(each));
    const links = linksOf(claim);
    requireNoImplication(links, shared.length > 0 || /\\lim/.test(claim), sense);
    const isWhole = links.length < 2 || !(hasArrow(claim) || /\\lim/.test(claim));
    const texts = isWhole
      ? [claim]
      : links.map((link) => linkText({ ...link, left: link.left.replace(LIMIT_OF_ARROW, '') }));
    return texts.map((text, index) => {
      const { limits, ...read } = withoutLim(text, sense);
      // In "a = b -> c" only the arrow is a limit. Taking the equality as one would let a term that vanishes be wrong.
      const isExact = !isWhole && hasArrow(claim) && !['->', '∼'].includes(links[index].comparator);
      return { ...read, assume, limit: onlyLimit([...limits, ...(isExact ? [] : shared)], sense) };
    });
  });
}
