// One statement may hold several claims, and say where they hold: "a = b and c = d for delta < 1, as lambda -> 0".

import { InputError } from '../../errors.js';
import {
  boundsIn,
  hasArrow,
  hasRelation,
  isUnfinished,
  linksOf,
  OPERATOR,
  outline,
  RELATION,
  splitTop,
  startsWith,
} from './outline.js';
import { CONNECTIVE } from './plain.js';

/** What only the symbols of a clause can tell. */
export interface Sense {
  /** It reads as a condition even with no word before it, as `delta < 1` does. */
  readonly isCondition: (text: string) => boolean;
  /** It gives one free symbol in terms of others, as `lambda = 1/delta` does. */
  readonly isSetting: (text: string) => boolean;
  /** What an inequality compares: a lone symbol with anything, a formula with a number, or two formulas. */
  readonly shapeOf: (text: string) => 'symbol' | 'number' | 'formulas';
  /** It is proved for all values of its symbols. */
  readonly isAlwaysTrue: (text: string) => boolean;
  /** The declared bound that it reaches past, as `lambda >= 0` does `lambda > 0`. */
  readonly boundExceededBy: (text: string) => string | undefined;
  /** It gives a meaning to a new symbol. */
  readonly isDefinition: (text: string) => boolean;
  /** It is the name of a symbol that a limit can move. */
  readonly isParameter: (name: string) => boolean;
  /** It is a free symbol that may be any real number. */
  readonly isReal: (text: string) => boolean;
}

export interface Clause {
  readonly claim: string;
  /** Limits among them. */
  readonly conditions: string[];
}

interface Fragment {
  text: string;
  /** The punctuation, spacing and words before it. */
  readonly lead: string;
  readonly isBracketed?: true;
}

interface Surroundings {
  readonly next?: Fragment;
  /** A word such as "for" opened the conditions before it. */
  readonly isWorded: boolean;
}

// The comma in "as n, d -> inf" joins two symbols.
const SEPARATOR = String.raw`\\quad(?![a-zA-Z])|;|(?<!\bas\s+[a-zA-Z]\s*)(?:(?<!\d),|,(?!\d))|${CONNECTIVE}`;
export const CONDITIONAL = /\b(?:for|if|when|whenever|provided|as|since)\b/;
const CONSEQUENCE = /\bhence\b/;
export const EXPLANATORY = /\b(?:where|with)\b/;

const isSpacing = (lead: string): boolean => lead.replaceAll('\\quad', '').trim() === '';

/** In "x < 1 y > 2" a comma is missing. Nobody writes a factor of 0 or 1, or a chain that turns back after a product. */
function requireOneChain({ text }: Fragment): void {
  const links = linksOf(text);
  const isRunOn = links.slice(1).some(({ left, comparator }, index) => {
    const [, number, rest = ''] = /^(-?[\d.]+)\s+(?!\\wedge|\\vee|or )(\\?\p{L}.*)/u.exec(left) ?? [];
    const turns = ['<>', '><'].includes(links[index].comparator[0] + comparator[0]);
    return rest !== '' && !startsWith(rest, OPERATOR) && (turns || /^[01]$/.test(number));
  });
  const hasColumn = links.slice(1).some(({ left }) => /\S\s*&\s*\S/.test(left));
  if (isRunOn || hasColumn)
    throw new InputError(
      `"${text}" has two readings: one chain, or two statements. Put "and" or "for" between two, and * in a product`,
    );
}

export function fragmentsOf(statement: string, firstLead = ''): Fragment[] {
  const fragments: Fragment[] = [];
  let lead = firstLead;
  for (const part of splitTop(statement, SEPARATOR)) {
    const text = part.text.trim();
    const last = fragments.at(-1);
    lead += ` ${part.after}`;
    if (text === '' || text === '.') continue;
    const inside = /^(?:\\left\s*)?\(□*\)\.?$/.test(outline(text))
      ? text.slice(text.indexOf('(') + 1, text.lastIndexOf(')')).replace(/\\right\s*$/, '')
      : '';
    const joins = last && isSpacing(lead) && (isUnfinished(last.text) || startsWith(text, OPERATOR));
    const isNew = text.startsWith('-') && hasRelation(text) && !(last && isUnfinished(last.text));
    if (joins && !isNew) last.text += ` ${text}`;
    else if (hasRelation(inside))
      fragments.push(...fragmentsOf(inside, lead).map((each) => ({ ...each, isBracketed: true as const })));
    else fragments.push({ text, lead });
    lead = '';
  }
  if ([...fragments, { lead }].some((each) => /otherwise|else/.test(each.lead)))
    throw new InputError('"otherwise" can be read only in a cases environment');
  fragments.forEach(requireOneChain);
  return fragments;
}

/** Joins on whatever cannot stand alone, with the punctuation before it, for the parser to accept or refuse. */
function whole(fragments: readonly Fragment[]): Fragment[] {
  const result: Fragment[] = [];
  for (const fragment of fragments) {
    const { text, lead } = fragment;
    const last = result.at(-1);
    if (last && startsWith(text, RELATION)) last.text += ` ${text}`;
    else if (!last || CONDITIONAL.test(lead) || (hasRelation(text) && hasRelation(last.text)))
      result.push({ ...fragment });
    else if (isSpacing(lead) && hasRelation(last.text) && /^(?:\(□*\)|\[□*\])\.?$/.test(outline(text)))
      throw new InputError(
        `"${text}" after a gap has two readings: a label, or a factor. Put a label in \\tag, and \\cdot before a factor`,
      );
    else last.text += ` ${lead.trim()} ${text}`;
  }
  return result;
}

const FOR_ALL_REALS =
  /\bfor(?: all| any| every)?\s+([^=<>()]+?)\\in\s*\\mathbb\s*(?:\{R\}|R)(?=\s*(?:[,:.]|\\quad|$)):?/;

/** "For all real x" says nothing, unless x was declared with a narrower range. */
function withoutForAllReals(statement: string, sense: Sense): string {
  return statement.replace(FOR_ALL_REALS, (_, names: string) => {
    const other = names.split(',').find((name) => !sense.isReal(name));
    if (other === undefined) return ' ';
    throw new InputError(
      `this is claimed for every real ${other.trim()}, which is not declared as any real number`,
    );
  });
}

/** In "for x > 0, a = b" it is clear where the condition ends. With more parts it is not. */
function withConditionLast(fragments: readonly Fragment[]): readonly Fragment[] {
  const [first, second, ...others] = fragments;
  if (!first || !CONDITIONAL.test(first.lead)) return fragments;
  if (second && others.length === 0 && !new RegExp(CONNECTIVE).test(second.lead) && !isSpacing(second.lead))
    return [second, first];
  throw new InputError('these conditions must come after the formula that they are for');
}

const isInequality = (text: string): boolean =>
  linksOf(text).every(({ comparator }) => comparator !== '=' && comparator !== '->');

const isByANumber = (text: string): boolean => linksOf(text).some(({ right }) => /^[\d\s./]+$/.test(right));

export const conditionOrClaim = (text: string): InputError =>
  new InputError(
    `"${text}" has two readings: a condition, or a second claim. Put "for" before a condition, and give a claim a row of its own`,
  );

/** Whether a fragment says where the claims before it hold. If not, it is a further claim. */
function isCondition(
  { text, lead, isBracketed }: Fragment,
  { next, isWorded }: Surroundings,
  open: readonly Clause[],
  sense: Sense,
): boolean {
  if (CONDITIONAL.test(lead)) return true;
  if (CONSEQUENCE.test(lead)) return false;
  const followsCondition = open.some(({ conditions }) => conditions.length > 0);
  const isQualified = next !== undefined && CONDITIONAL.test(next.lead);
  const isFurtherLimit = hasArrow(text) && open.some(({ conditions }) => conditions.some(hasArrow));
  const carriesOn = followsCondition && (isInequality(text) || isFurtherLimit) && !isQualified;
  // "a = b, and hence c > 0" claims both.
  const isAdded = /\band\b/.test(lead) && !followsCondition && !EXPLANATORY.test(lead);
  if (!isAdded && !isQualified && !sense.isCondition(text) && sense.isSetting(text)) {
    if (followsCondition || EXPLANATORY.test(lead)) return true;
    throw conditionOrClaim(text);
  }
  if (!carriesOn && (isAdded || !sense.isCondition(text))) {
    // An equation for a quantity restates its definition. A bound on one, or a value, may be a hypothesis.
    const isAside = (isBracketed || EXPLANATORY.test(lead)) && !hasArrow(text);
    const isBound = isInequality(text) || isByANumber(text);
    if (isAside && isBound && !sense.isAlwaysTrue(text)) throw conditionOrClaim(text);
    return false;
  }
  if (!isInequality(text) || EXPLANATORY.test(lead)) return true;

  // An inequality with no word before it may as well be a second bound.
  const shape = sense.shapeOf(text);
  const hasOwnCondition = followsCondition && isQualified && !hasArrow(next.text);
  if (hasOwnCondition && shape !== 'symbol') return false;
  const isBesideABound = open.some(({ claim }) => isInequality(claim));
  const isInAList = followsCondition && !lead.includes('\\quad');
  const isPlain =
    isInAList || shape === 'symbol' || (shape === 'number' && (followsCondition || !isBesideABound));
  // A bound on a quantity joins a list only after a word, and beside a claimed bound only if it is by a number.
  const mayJoin = sense.isCondition(text) || (isWorded && (!isBesideABound || isByANumber(text)));
  if (mayJoin && isPlain && !(hasOwnCondition && !isInAList)) return true;
  if (sense.isAlwaysTrue(text)) return false;
  throw conditionOrClaim(text);
}

/** "For x > 1 and for x < 2" may name two regions. So may two bounds that would leave one point between them. */
function requireOneRegion({ text, lead }: Fragment, earlier: readonly string[]): void {
  const isRepeated = /\band\b/.test(lead) && CONDITIONAL.test(lead);
  const opposed = boundsIn(text).find(({ side, direction, by }) =>
    earlier
      .flatMap(boundsIn)
      .some((each) => each.side === side && each.direction * direction < 0 && (isRepeated || each.by === by)),
  );
  if (opposed)
    throw new InputError(
      `the conditions on ${opposed.side} have two readings: alternatives, or all at once. Write alternatives as cases`,
    );
}

/** "0 < x, y < 1" often bounds both symbols on both sides. */
function requireOwnBounds(before: Fragment, { text, lead }: Fragment): void {
  const lower = linksOf(before.text).at(-1);
  const upper = linksOf(text).at(0);
  const isSymbol = (side: string): boolean => /^\\?[a-zA-Z]+(?:_\S+)?$/.test(side);
  if (!lower || !upper || lead.trim() !== ',' || linksOf(before.text).length > 1) return;
  const areAligned = /[<>]/.test(lower.comparator) && lower.comparator[0] === upper.comparator[0];
  const areTwo = isSymbol(lower.right) && isSymbol(upper.left) && lower.right !== upper.left;
  if (areAligned && areTwo && !/[a-zA-Z]/.test(lower.left))
    throw new InputError(
      `"${before.text}, ${text}" has two readings: one bound for each symbol, or both for both. Write each symbol's bounds out`,
    );
}

/** What a flag, a key or a marker assumes. */
export function assumptionsIn(text: string): string[] {
  const fragments = fragmentsOf(text);
  fragments.slice(1).forEach((fragment, index) => requireOwnBounds(fragments[index], fragment));
  return fragments.map((fragment) => fragment.text);
}

function requireCheckable({ text, lead }: Fragment, sense: Sense): void {
  if (
    linksOf(text)
      .slice(1)
      .some(({ comparator }) => comparator === '=')
  )
    throw new InputError(`the condition "${text}" runs on into an equation: write the alternatives as cases`);
  const isReason = /\b(?:since|as)\b/.test(lead) && !hasArrow(text);
  if (isReason && !sense.isCondition(text) && !sense.isSetting(text) && !sense.isAlwaysTrue(text))
    throw new InputError(
      `the reason "${text}" could not be proved, and assuming it could hide a slip. Give it a row of its own, or put "for" before it`,
    );
  const bound = /\b(?:all|any|every)\b/.test(lead) ? sense.boundExceededBy(text) : undefined;
  if (bound !== undefined)
    throw new InputError(
      `this is claimed for all ${text}, but only ${bound} is declared. To check that part, put "assume ${bound}" in the marker`,
    );
}

/** Conditions belong to the claims just before them. */
export function clausesOf(statement: string, sense: Sense): { clauses: Clause[]; definitions: string[] } {
  const [first, ...rest] = withConditionLast(whole(fragmentsOf(withoutForAllReals(statement, sense))));
  if (!first) throw new InputError('the formula is empty');
  const clauses: Clause[] = [{ claim: first.text, conditions: [] }];
  const definitions: string[] = [];
  let open = [...clauses];
  let isWorded = false;
  for (const [index, fragment] of rest.entries()) {
    const { text, lead } = fragment;
    requireOwnBounds(rest[index - 1] ?? first, fragment);
    if ((EXPLANATORY.test(lead) || definitions.length > 0) && sense.isDefinition(text))
      definitions.push(text);
    else if (isCondition(fragment, { next: rest.at(index + 1), isWorded }, open, sense)) {
      isWorded ||= CONDITIONAL.test(lead) || EXPLANATORY.test(lead);
      requireCheckable(fragment, sense);
      requireOneRegion(
        fragment,
        open.flatMap(({ conditions }) => conditions),
      );
      // In "a = b, c -> d as x -> 0" the equality is no limit.
      const arrows = hasArrow(text) ? open.filter(({ claim }) => hasArrow(claim)) : [];
      for (const { conditions } of arrows.length > 0 ? arrows : open) conditions.push(text);
    } else {
      const followsCondition = open.some(({ conditions }) => conditions.length > 0);
      const inherited = CONSEQUENCE.test(lead) ? (open.at(-1)?.conditions ?? []) : [];
      clauses.push({
        claim: text,
        conditions: inherited.filter((each) => hasArrow(text) || !hasArrow(each)),
      });
      isWorded = false;
      open = [...(followsCondition ? [] : open), ...clauses.slice(-1)];
    }
  }
  return { clauses, definitions };
}
