// Puts the rows of a display together into the statements that they make.

import { InputError } from '../../errors.js';
import { CONDITIONAL, fragmentsOf } from './clauses.js';
import { undecorated } from './decorations.js';
import { IMPLICATION } from './implications.js';
import { CONNECTIVE, plainly } from './plain.js';
import {
  boundsIn,
  hasRelation,
  isUnfinished,
  linksOf,
  OPERATOR,
  RELATION,
  splitTop,
  startsWith,
} from './outline.js';

export const ROW_END = String.raw`\\\\\*?(?:\[[^\]]*\])?`;

export interface Span {
  /** On one line. */
  readonly text: string;
  readonly label?: string;
  /** Where its rows begin and end in the display's body. */
  readonly start: number;
  readonly end: number;
}

interface Row extends Span {
  /** Its first column is empty. */
  readonly isIndented: boolean;
  /** It starts with a gap, as a continued line does. */
  readonly isSetIn: boolean;
  readonly followsText: boolean;
  /** The arrow of implication that it starts with. */
  readonly arrow?: string;
}

/** Rows that make one statement. Each link but the first starts with a comparator. */
export interface Chain {
  readonly links: readonly Span[];
  /** What the rows before it say, and the arrow from them, or nothing. */
  readonly premise: string;
  /** The next chain is said to follow from this one. */
  readonly isPremise: boolean;
}

const INNER = 'split|aligned|gathered|multlined|alignedat';
/** After `\left\{` such an environment holds cases, and is kept. */
const WRAPPERS = new RegExp(
  String.raw`(?<!\\left\s*\\\{\s*)\\begin\{(?:${INNER})\}(?:\[[tbc]\])?(?:(?<=at\})\{\d+\})?|\\end\{(?:${INNER})\}(?!\s*\\right\s*\.)`,
  'g',
);
/** The dot of `\right.` is a missing bracket, and no full stop. */
const CLOSED = /(?<!\\(?:right|[bB]igg?r?) ?)[,.;]$/;
const OPENING = new RegExp(String.raw`^(?:\s|\\quad|\\therefore)*(${IMPLICATION})?(?:\s|\\quad)*(.*)$`, 'su');
const LABEL = /\\label\s*\{([^{}]*)\}/;
const LEADING = new RegExp(String.raw`^(?:\s|${LABEL.source})*`);

/** Rows with a brace on their right, which share what stands after it. */
const BRACED_ROWS = new RegExp(
  String.raw`(\\left\s*\.\s*\\begin\{(?:${INNER}|matrix|array\}\s*\{[lcr]*)\}|\\begin\{rcases\})((?:(?!\\begin)[^])*?)(\\end\{\w+\}\s*\\right\s*(?:\\\}|\\rbrace)|\\end\{rcases\})`,
  'g',
);

/** In the room that the block took, so that later places stay as they are. */
function asList(found: string, _: string, rows: string): string {
  const texts = splitTop(rows, ROW_END, 'groups')
    .map(({ text }) => text.replaceAll('&', '').trim())
    .filter((text) => text !== '');
  if (!texts.every((text) => hasRelation(text))) return found;
  const list = texts.reduce((all, text) => all + (startsWith(text, RELATION) ? ' ' : ' and ') + text);
  return list.padEnd(found.length);
}

const SIDE_NOTE = /&\s*&\s*(?:\\(?:times|cdot|div)(?![a-zA-Z])|[/*×÷])[^&]*$/;

/** Each cell is a whole statement, as a formula and its condition are in an `array`. */
const areApart = (before: string, after: string): boolean =>
  hasRelation(before) && !isUnfinished(before) && hasRelation(after) && !startsWith(after, OPERATOR);

function rowsOf(body: string): Row[] {
  const unwrapped = body.replace(BRACED_ROWS, asList).replace(WRAPPERS, (found) => ' '.repeat(found.length));
  return splitTop(unwrapped, ROW_END, 'groups').map(({ text, start }) => {
    if (SIDE_NOTE.test(text))
      throw new InputError(
        'a factor in a column of its own has two readings: part of the formula, or a note of the next step',
      );
    const cells = splitTop(undecorated(text), String.raw`(?<!\\)&`, 'groups');
    // Every second & stands between two columns of equations.
    const gapBefore = (index: number): string =>
      index > 0 && (index % 2 === 0 || areApart(cells[index - 1].text, cells[index].text)) ? '\\quad ' : '';
    const line = cells.map((cell, index) => gapBefore(index) + cell.text).join(' ');
    const plain = plainly(line);
    const [, arrow, rest = ''] = OPENING.exec(plain) ?? [];
    return {
      text: rest,
      arrow,
      label: LABEL.exec(text)?.[1].trim(),
      start: start + (LEADING.exec(text)?.[0].length ?? 0),
      end: start + text.length,
      isIndented: cells.length > 1 && cells[0].text.trim() === '',
      followsText: /\\(?:short)?intertext/.test(text),
      isSetIn: plain.startsWith('\\quad'),
    };
  });
}

function continues(before: string, first: Row, row: Row, next: Row | undefined): boolean {
  const { text, isIndented } = row;
  if (text === '' || !hasRelation(before, 'groups') || isUnfinished(before)) return true;
  if (startsWith(text, RELATION) || startsWith(text, CONNECTIVE)) return true;
  if (CLOSED.test(before.trimEnd().slice(-10))) return false;
  if (startsWith(text, OPERATOR)) return isIndented || !/^[-−]/.test(text) || !hasRelation(text, 'groups');
  // A row with no comparator is one more factor, unless it is a left side that has a row to itself.
  const isInLine =
    !isIndented || (first.isIndented && first.isSetIn === row.isSetIn && !hasRelation(first.text));
  const isLeftSide = (isInLine || row.followsText) && startsWith(next?.text ?? '', RELATION);
  return !hasRelation(text, 'groups') && !isLeftSide;
}

const joined = (spans: readonly Span[]): Span => ({
  text: spans
    .map(({ text }) => text)
    .join(' ')
    .trim(),
  label: spans.find(({ label }) => label)?.label,
  start: spans[0].start,
  end: spans[spans.length - 1].end,
});

const REPEATED_SIGN =
  'a minus ends one row and starts the next, which has two readings: one sign repeated, or two. Write it once';

const NEW_OR_MORE =
  'a row has two readings: a new equation, or more of the one above it. End an equation with a comma, or start a continued line with \\quad and an operator';

/** Among equations that are aligned at their left: a minus in line with them, or a bracket that is set in. */
function isEquationOrMore({ text, isSetIn }: Row, first: Row, before: string): boolean {
  if (!first.isIndented || first.isSetIn || !hasRelation(first.text) || !hasRelation(text)) return false;
  if (isUnfinished(before) || CLOSED.test(before.slice(-10))) return false;
  return isSetIn ? startsWith(text, String.raw`(?:\\left)?\(`) : /^[-−]/.test(text);
}

/** Rows that hold on opposite sides of a bound are alternatives. Together they would leave little or nothing to check. */
function requireOneRegion(links: readonly Span[]): void {
  const sides = links.map(({ text }) => {
    const fragments = fragmentsOf(text);
    const first = fragments.findIndex(({ lead }, place) => place > 0 && CONDITIONAL.test(lead));
    return first < 0 ? [] : fragments.slice(first).flatMap((each) => boundsIn(each.text));
  });
  const opposed = sides.flatMap((row, index) =>
    row.filter(({ side, direction }) => {
      const earlier = sides
        .slice(0, index)
        .flat()
        .filter((each) => each.side === side);
      return earlier.length > 0 && !earlier.some((each) => each.direction === direction);
    }),
  );
  if (opposed.length > 0)
    throw new InputError(
      `the rows put different conditions on ${opposed[0].side}, which has two readings: alternatives, or all at once. Write alternatives as cases`,
    );
}

/** "= a if x = 0" and then "= b if y = 0" may be two values of the first side, and so may two limits in one symbol. */
function requireOneChain(links: readonly Span[]): void {
  const conditions = links.flatMap(({ text }) => {
    const fragments = fragmentsOf(text).slice(1);
    const own = fragments.find(({ lead }) => CONDITIONAL.test(lead) && !/since|as/.test(lead));
    return own ? [own.text.replace(/[\s.,]/g, '')] : [];
  });
  const moved = links.flatMap(({ text }) =>
    [...text.matchAll(/\\limit_\{(.*?)(?:\\to|\\(?:long)?rightarrow|→)/g)].map(([, subject]) =>
      subject.trim(),
    ),
  );
  if (new Set(conditions).size > 1 || new Set(moved).size < moved.length)
    throw new InputError(
      'rows with conditions or limits of their own have two readings: alternatives, or one chain. Write alternatives as cases',
    );
}

const NEXT_COLUMN = String.raw`\\quad\s*${RELATION}`;

/** A condition beside a row goes to the end of the chain. Left in place, it would take the next link for its own. */
function withConditionsLast(links: readonly Span[]): Span[] {
  if (links.length > 1) {
    requireOneRegion(links);
    requireOneChain(links);
  }
  let conditions = '';
  return links.map((link, index) => {
    if (index === links.length - 1)
      return conditions ? { ...link, text: link.text.replace(CLOSED, '') + conditions } : link;
    const fragments = fragmentsOf(link.text);
    if (fragments.length < 2) return link;
    const written = fragments.map(({ lead, text }) => ` ${lead.trim()} ${text}`);
    const first = fragments.findIndex(({ lead }, place) => place > 0 && CONDITIONAL.test(lead));
    if (first > 0) {
      conditions += written.slice(first).join('');
      return { ...link, text: written.slice(0, first).join('').trim() };
    }
    const { text } = fragments[fragments.length - 1];
    const isBound = hasRelation(text) && linksOf(text).every(({ comparator }) => comparator !== '=');
    if (isBound || splitTop(links[index + 1].text, NEXT_COLUMN).length > 1)
      throw new InputError(
        `this has two readings: the next row goes on from "${text}", or from the formula before it. Put "for" before a condition, and give each chain its own rows`,
      );
    return link;
  });
}

export function chainsOf(body: string, isOneLine = false): Chain[] {
  const chains: { links: Span[]; first: Row; arrow?: string }[] = [];
  const rows = rowsOf(body);
  for (const [index, row] of rows.entries()) {
    const links = chains.at(-1)?.links;
    const before = links ? joined(links).text : '';
    const first = chains.at(-1)?.first;
    if (first && !isOneLine && !row.arrow && isEquationOrMore(row, first, before))
      throw new InputError(NEW_OR_MORE);
    if (!links || !first || row.arrow || !(isOneLine || continues(before, first, row, rows[index + 1])))
      chains.push({ links: [row], first: row, arrow: row.arrow });
    else if (startsWith(row.text, RELATION) && hasRelation(before)) links.push(row);
    else if (/[-−]$/.test(before) && isUnfinished(before) && /^[-−]/.test(row.text))
      throw new InputError(REPEATED_SIGN);
    else links.push(joined([...links.splice(-1), row]));
  }
  let premises: string[] = [];
  return chains.map(({ links, arrow }, index) => {
    const previous = chains[index - 1]?.links;
    premises = arrow && previous ? [...premises, joined(previous).text.replace(CLOSED, '')] : [];
    const given = /iff|eftright|[⇔⟺]/.test(arrow ?? '') ? premises.slice(-1) : premises;
    const premise = given.length > 0 ? `${given.join(' and ')} ${arrow} ` : '';
    return { links: withConditionsLast(links), premise, isPremise: chains[index + 1]?.arrow !== undefined };
  });
}

const AFTER_BLOCK = new RegExp(String.raw`\\end\{(?:${INNER})\}((?:(?!\\(?:begin|end)\{(?!math))[^])*)$`);

/** What stands beside a whole block of rows, or on a last row of its own. It is read with the last chain, and may be meant for all. */
export function closingOf(body: string): string | undefined {
  const beside = plainly(undecorated(AFTER_BLOCK.exec(body)?.[1] ?? ''));
  const last = rowsOf(body).findLast(({ text }) => text !== '')?.text ?? '';
  const closing = [beside, startsWith(last, CONNECTIVE) ? last : ''].find((text) =>
    hasRelation(text.replace(/[()]/g, ' ')),
  );
  return closing?.replace(/^(?:[\s,]|\\quad)+|[\s.,]+$/g, '');
}

/** Some links of a chain, from the side before them, and with the conditions that close the chain. */
export function partOf({ links, premise }: Chain, from: number, to: number): Span {
  const part = joined(links.slice(from, to));
  const before = from > 0 ? joined(links.slice(0, from)).text : '';
  // After a condition or a second claim, the last side is not the chain's own.
  const left = fragmentsOf(before).length > 1 ? before : (splitTop(before, RELATION).at(-1)?.text ?? '');
  const closing = to < links.length ? fragmentsOf(links[links.length - 1].text).slice(1) : [];
  const conditions = closing.map(({ lead, text }) => ` ${lead} ${text}`).join('');
  return { ...part, text: `${premise}${left} ${part.text}${conditions}`.trim() };
}

/** A chain is one statement, but a further label on it starts another. Each is given by its first link and its last. */
export function labelledRanges({ links }: Chain): [from: number, to: number][] {
  const labelled = links.flatMap(({ label }, index) => (label ? [index] : []));
  const starts = [0, ...labelled.slice(1)];
  return starts.map((from, index) => [from, starts.at(index + 1) ?? links.length]);
}

export const statementsOf = (body: string, isOneLine = false): Span[] =>
  chainsOf(body, isOneLine).map((chain) => partOf(chain, 0, chain.links.length));
