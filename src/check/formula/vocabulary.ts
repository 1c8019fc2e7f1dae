// The names that one formula may use, and what they stand for. A claim's own definitions lie over its theory's, and
// those over the theory that it builds on. Each name is worked out when it is first needed, so their order is free.

import { InputError } from '../../errors.js';
import { add, symbol } from '../../expression/build.js';
import { parse, parseRelation } from '../../expression/parse.js';
import { print } from '../../expression/print.js';
import { withoutPrimes } from '../../expression/resolve.js';
import { Scanner } from '../../expression/scanner.js';
import type { Scope } from '../../expression/scope.js';
import { tokenize } from '../../expression/tokenize.js';
import { type Call, type Expr, isSequence, mapChildren, type Relation } from '../../expression/tree.js';
import { type Comparison, gapOf, type Range } from '../../prover/statement.js';
import {
  type Head,
  readDeclarations,
  readSystem,
  splitDefinition,
  type System,
} from '../../theory/declarations.js';
import { freeSequencesOf } from '../../theory/sums.js';
import { type Definitions, lineageOf, type Theory } from '../../theory/theory.js';
import {
  hiddenDependence,
  type Parameter,
  reachedFrom,
  requireApart,
  withArgumentsSet,
} from './arguments.js';
import { requireNoPoint } from './derivatives-at-points.js';
import { applied, unsolved } from './functions.js';
import { linksOf, rangeOf } from './relations.js';
import { type Name, scopeOf } from './scope.js';

type Entry = Head &
  (
    | { readonly kind: 'free'; readonly bounds?: string }
    | { readonly kind: 'let' | 'map'; readonly body: string }
    | { readonly kind: 'solve'; readonly system: System }
  );

/** How the names in one text are looked up. */
interface Context {
  readonly locals?: ReadonlyMap<string, Expr>;
  /** In the map for this name, where the theory's symbols come before the author's. */
  readonly mapping?: string;
  /** The text is typeset, even if it has no command to show it. */
  readonly isLatex?: boolean;
  readonly isMatrix?: boolean;
}

const ofTheories = new WeakMap<Theory, Vocabulary>();

export function vocabularyOf(theory: Theory): Vocabulary {
  const vocabulary = ofTheories.get(theory) ?? new Vocabulary(theory);
  ofTheories.set(theory, vocabulary);
  return vocabulary;
}

export class Vocabulary {
  /** The theory at the bottom, in whose symbols `resolve` writes. */
  readonly theory: Theory | undefined;
  /** Of the free symbols. */
  readonly ranges: Map<string, Range>;
  /** What else the declaration of a free symbol asks. */
  readonly bounds: Map<string, readonly Comparison[]>;
  /** What the theories assume. */
  readonly assumed: readonly Comparison[];
  /** The right side of each of this layer's maps and definitions, as written. */
  readonly written = new Map<string, Expr>();
  /** Each use, in the map for `name`, of a symbol of the theory that another map has `hidden`. */
  readonly clashes: { readonly name: string; readonly hidden: string }[] = [];

  private readonly base?: Vocabulary;
  private readonly entries = new Map<string, Entry>();
  private readonly meanings = new Map<string, Expr>();
  private readonly resolved = new Map<Expr, Expr>();
  private readonly underway: string[] = [];

  /** With `isChained`, a map uses the author's other mapped symbols where it could use the theory's. */
  constructor(
    readonly given: Definitions | Theory,
    private readonly isChained = false,
  ) {
    this.base = given.theory && vocabularyOf(given.theory);
    this.theory = this.base?.theory ?? ('name' in given ? given : undefined);
    this.ranges = new Map(this.base?.ranges);
    this.bounds = new Map(this.base?.bounds);
    this.enterAll();
    for (const entry of this.entries.values()) if (entry.kind === 'free') this.declare(entry);
    for (const name of this.entries.keys()) this.meaningOf(name);
    for (const entry of this.entries.values()) this.checkOwnParameters(entry);
    const own = ('name' in given ? (given.assume ?? []) : []).flatMap((text) => this.comparisons(text));
    this.assumed = [...(this.base?.assumed ?? []), ...own];
  }

  /** Whether this is a free symbol that the author added to the theory's. */
  isOwn(name: string): boolean {
    return this.ranges.has(name) && !(this.theory && vocabularyOf(this.theory).ranges.has(name));
  }

  /** The other reading of the maps that clash. */
  chained(): Vocabulary {
    return new Vocabulary(this.given, true);
  }

  parse(text: string, context: Context = {}): Expr {
    return parse(text, this.scope(text, context));
  }

  parseRelation(text: string, context: Context = {}): Relation {
    return parseRelation(text, this.scope(text, context));
  }

  /** The links of a relation, resolved. */
  comparisons(text: string, context: Context = {}): Comparison[] {
    return linksOf(text, this.parseRelation(text, context)).map(({ left, comparator, right }) => ({
      left: this.resolveIn(left, context),
      comparator,
      right: this.resolveIn(right, context),
    }));
  }

  /** A tree as written, in the free symbols and in the quantities of the theory at the bottom. */
  resolve(tree: Expr): Expr {
    const result = this.resolved.get(tree) ?? this.step(tree, {}, (child) => this.resolve(child));
    this.resolved.set(tree, result);
    return result;
  }

  /** What `resolve` leaves to be written out: the definition of a quantity of the theory at the bottom. */
  quantity(name: string): Expr | undefined {
    if (!this.isBottom) return this.base?.quantity(name);
    const entry = this.entries.get(name);
    return entry && entry.kind !== 'free' && !entry.parameters ? this.meaningOf(name) : undefined;
  }

  /** The symbols and functions that have a value only on a problem of finite size. */
  get observed(): string[] {
    const names = (this.theory?.observed ?? []).map((text) => text.replace(/\(.*/, ''));
    return names.filter((name) => !this.ranges.has(name));
  }

  /** All the names, with the innermost meaning of each. */
  names(): Map<string, Name> {
    const observed = this.isBottom ? (this.theory?.observed ?? []).flatMap(readDeclarations) : [];
    const own = [
      ...observed.map((head) => ({ ...head, kind: 'observed' as const })),
      ...this.entries.values(),
    ];
    const named = own.map((entry) => [entry.name, { ...entry, isOfTheory: 'name' in this.given }] as const);
    return new Map([...(this.base?.names() ?? []), ...named]);
  }

  /** The names by which a formula may speak of a whole sequence, or of its length. */
  spectra(): Required<Pick<Scope, 'matrices' | 'laws' | 'lengths'>> {
    const { matrices = [], laws = [], lengths = [] } = this.base?.spectra() ?? {};
    const counts = [...this.entries.values()].filter(
      (each) => 'body' in each && each.body.trim() === 'sum(1)',
    );
    return {
      matrices: new Map([...matrices, ...Object.entries(this.given.matrix ?? {})]),
      laws: new Map([...laws, ...Object.entries(this.given.law ?? {})]),
      lengths: [...lengths, ...counts.map(({ name }) => name)],
    };
  }

  /** A name's definition as written, with the layer whose names it uses. Nothing for the theory at the bottom. */
  definitionOf(name: string): { tree: Expr; layer: Vocabulary } | undefined {
    if (!this.entries.has(name)) return this.base?.definitionOf(name);
    const tree = this.isBottom ? undefined : this.written.get(name);
    return tree && { tree, layer: this };
  }

  /** What a name was taken to mean, in words. */
  describe(name: string): string | undefined {
    const entry = this.entries.get(name);
    const told = 'name' in this.given ? this.given.meanings?.[name] : undefined;
    if (told !== undefined || !entry) return told ?? this.base?.describe(name);
    if (entry.kind === 'free') return `a free symbol${entry.bounds ? `, with ${entry.bounds.trim()}` : ''}`;
    if (entry.kind === 'solve') return `the root of ${entry.system.equations.join(' and ')}`;
    const head = entry.parameters ? `, for ${name}(${entry.parameters.join(', ')})` : '';
    return `${'name' in this.given ? 'defined as' : 'your name for'} ${print(this.written.get(name) ?? symbol(name))}${head}`;
  }

  private get isBottom(): boolean {
    return this.given === this.theory;
  }

  private enterAll(): void {
    const { symbol: free = [], map = [], let: lets = [], solve = [] } = this.given;
    const inherited = this.base?.names() ?? new Map<string, Name>();
    const spellings = this.scope('', {}).aliases ?? new Map<string, string>();
    const entries: Entry[] = [
      ...free.flatMap(readDeclarations).map((each) => ({ ...each, kind: 'free' as const })),
      ...map.map((text) => ({ ...splitDefinition(text), kind: 'map' as const })),
      ...lets.map((text) => ({ ...splitDefinition(text), kind: 'let' as const })),
      ...solve
        .map(readSystem)
        .flatMap((system) => system.unknowns.map((each) => ({ ...each, kind: 'solve' as const, system }))),
    ];
    for (const entry of entries) {
      const { name, kind } = entry;
      if (this.entries.has(name)) throw new InputError(`"${name}" is defined twice`);
      if (kind === 'free' && entry.parameters)
        throw new InputError(`${name} is a function: define it with let or solve`);
      if (kind === 'solve' && isSequence(name))
        throw new InputError(`${name} is a sequence, and only a number or a function can be a root`);
      const taken = inherited.get(name)?.kind ?? (spellings.has(name) || name === 'inf' ? 'let' : undefined);
      const mayHide = kind === 'map' || taken === 'observed' || (taken === 'free' && kind === 'free');
      if (taken && !mayHide) {
        const how = kind === 'let' ? 'give it another with a map, not with a let' : 'choose another name';
        throw new InputError(
          `"${name}" already has a meaning in ${this.given.theory?.name}: ${how}, or start from the theory none`,
        );
      }
      this.entries.set(name, entry);
    }
    // Where an author's name hides one of the theory's, its other spellings still mean the theory's.
    for (const [other, name] of spellings) {
      if (this.entries.get(name)?.kind === 'map' && inherited.has(name) && !this.entries.has(other))
        this.entries.set(other, { name: other, kind: 'map', body: name });
    }
  }

  /** A symbol that the theory has too is only narrowed. */
  private declare({ name, bounds }: Entry & { kind: 'free' }): void {
    const { range, others } = rangeOf(name, bounds === undefined ? [] : this.comparisons(bounds));
    const before = this.ranges.get(name);
    const order: readonly Range[] = ['real', 'nonnegative', 'positive'];
    if (before && order.indexOf(range) < order.indexOf(before))
      throw new InputError(
        `${name} is ${before} in ${this.given.theory?.name}: to narrow it, assume the bound; to widen it, start from the theory none`,
      );
    const all = before && bounds !== undefined ? this.comparisons(bounds) : others;
    this.ranges.set(name, before ?? range);
    this.bounds.set(name, [...(this.bounds.get(name) ?? []), ...all]);
  }

  /** A function's meaning is in its parameters, under the names that `formal` gives. */
  private meaningOf(name: string): Expr {
    const entry = this.entries.get(name);
    const known = this.meanings.get(name);
    if (known || !entry || entry.kind === 'free') return known ?? symbol(name);
    if (this.underway.includes(name)) {
      const circle = [...this.underway.slice(this.underway.indexOf(name)), name].join(' uses ');
      throw new InputError(
        `${name} is defined in a circle: ${circle}. A root's own equation must be written out in its solve`,
      );
    }
    this.underway.push(name);
    if (entry.kind === 'solve') this.solve(entry.system);
    else this.meanings.set(name, this.define(entry));
    this.underway.pop();
    return this.meaningOf(name);
  }

  private define({ name, kind, body, parameters = [] }: Entry & { kind: 'let' | 'map' }): Expr {
    const locals = new Map(parameters.map((each) => [each, symbol(formal(name, each))]));
    const isMatrix = this.given.matrix?.[name] === name;
    const context = { locals, mapping: kind === 'map' ? name : undefined, isMatrix };
    const tree = this.parse(body, context);
    this.written.set(name, tree);
    // Another spelling, such as alpha_K, can mean only the theory's symbol.
    const words = tokenize(new Scanner(body, 0, body.length)).map(({ text }) => text);
    const isAuthors = (this.given.map ?? []).some((text) => splitDefinition(text).name === name);
    for (const hidden of new Set(isAuthors ? words : [])) {
      const isHidden =
        hidden !== name && this.entries.get(hidden)?.kind === 'map' && this.base?.names().has(hidden);
      if (isHidden && !locals.has(hidden)) this.clashes.push({ name, hidden });
    }
    const meaning = withArgumentsSet(name, this.resolveIn(tree, context), this.parametersOf(locals), this);
    const [sequence] = freeSequencesOf(meaning);
    if (sequence === undefined || isSequence(name) || isMatrix) return meaning;
    throw new InputError(
      `${name} depends on ${sequence} outside a sum: define it as the sequence ${name}[i]`,
    );
  }

  /** The author's own definitions may use the function, so a name that one of those has waits for `checkOwnParameters`. */
  private parametersOf(locals: ReadonlyMap<string, Expr>): Parameter[] {
    const names = this.names();
    const { aliases } = this.scope('', {});
    return [...locals].map(([written, formal]) => {
      const spelled = aliases?.get(written) ?? written;
      const name = names.has(written) || isSequence(spelled) ? written : spelled;
      const isKnown =
        names.has(name) &&
        !names.get(name)?.parameters &&
        !this.isOwnDefinition(name) &&
        !this.underway.includes(name);
      return { name, formal, outside: isKnown ? this.lookUp(name, {}) : undefined };
    });
  }

  private isOwnDefinition(name: string): boolean {
    const entry = this.entries.get(name);
    return (entry?.kind === 'let' || entry?.kind === 'solve') && !entry.parameters;
  }

  private checkOwnParameters({ name, kind, parameters = [] }: Entry): void {
    if (kind === 'solve' || 'name' in this.given) return;
    for (const each of parameters.filter((parameter) => this.isOwnDefinition(parameter)))
      requireApart(name, this.meaningOf(name), { name: each, outside: this.meaningOf(each) }, this);
  }

  private solve({ unknowns, conditions, equations }: System): void {
    const [{ name: first, parameters = [] }] = unknowns;
    const locals = new Map([
      ...parameters.map((each) => [each, symbol(formal(first, each))] as const),
      ...unknowns.map(({ name }) => [name, symbol(formal(name, ''))] as const),
    ]);
    // Within its own equation, m(z) is the unknown.
    const bare = (text: string): string =>
      parameters.length === 0
        ? text
        : withoutOwnArguments(
            text,
            unknowns.map(({ name }) => name),
            parameters,
          );
    const read = (texts: readonly string[]): Comparison[] =>
      texts.flatMap((text) => this.comparisons(bare(text), { locals }));
    const reached = read(equations).flatMap((each) => [...reachedFrom(gapOf(each), this)]);
    const hidden = this.parametersOf(new Map([...locals].slice(0, parameters.length))).find(
      ({ name, outside }) => reached.includes(outside?.kind === 'symbol' ? outside.name : name),
    );
    if (hidden) throw hiddenDependence(first, hidden.name);
    const roots = unsolved({
      labels: unknowns.map(({ name }) => name),
      unknowns: unknowns.map(({ name }) => formal(name, '')),
      parameters: parameters.map((each) => formal(first, each)),
      equations: read(equations),
      bounds: read([...unknowns.flatMap(({ bounds }) => bounds ?? []), ...conditions]),
    });
    unknowns.forEach(({ name }, index) => this.meanings.set(name, roots[index]));
  }

  private resolveIn(tree: Expr, context: Context): Expr {
    return this.step(tree, context, (child) => this.resolveIn(child, context));
  }

  /** The layer whose definition of a name counts, if any has one. */
  private ownerOf(name: string, { mapping }: Context): Vocabulary | undefined {
    const inherited = this.base?.ownerOf(name, {}) ?? (this.base?.names().has(name) ? this.base : undefined);
    const isOwnChained =
      this.isChained && this.clashes.some((each) => each.name === mapping && each.hidden === name);
    const prefersBase = mapping !== undefined && inherited && !isOwnChained;
    return this.entries.has(name) && !prefersBase ? this : inherited;
  }

  private lookUp(name: string, context: Context): Expr {
    const owner = this.ownerOf(name, context);
    const meaning = context.locals?.get(name) ?? owner?.meaningOf(name);
    if (!meaning && termsOf(this.theory).includes(name))
      throw new InputError(`${name} can stand only in a sum over k > K; for degree K write a capital K`);
    return !meaning || (owner?.isBottom && !context.locals?.has(name)) ? symbol(name) : meaning;
  }

  private step(tree: Expr, context: Context, resolve: (child: Expr) => Expr): Expr {
    if (tree.kind === 'symbol') return this.lookUp(tree.name, context);
    if (tree.kind === 'call' && ['sum_above', 'sum_from'].includes(tree.name)) return this.tail(tree);
    if (tree.kind === 'call' && tree.name === 'sample') this.requireOneSpectrum(tree);
    if (tree.kind === 'call' && tree.mark) requireNoPoint(tree, this, resolve);
    const result = mapChildren(tree, resolve);
    if (result.kind !== 'call') return result;
    const name = withoutPrimes(result.name);
    const owner = this.ownerOf(name, context);
    const entry = owner?.entries.get(name);
    if (!owner || !entry?.parameters) return this.withKeywordsResolved(result, context);
    const holder = entry.kind === 'solve' ? entry.system.unknowns[0].name : name;
    return applied(
      result,
      owner.meaningOf(name),
      entry.parameters.map((each) => formal(holder, each)),
    );
  }

  private requireOneSpectrum({ args: [eigenvalues] }: Call): void {
    if (eigenvalues?.kind !== 'symbol' || !this.names().has(`${eigenvalues.name}[i]`)) return;
    const { name } = eigenvalues;
    throw new InputError(
      `sample(${name}, ...) has two readings: the number ${name}, or the sequence ${name}[i]. Write ${name}[i], or rename the number`,
    );
  }

  private tail({ name, args }: Call): Expr {
    const tails = Object.entries(this.theory?.tails ?? {});
    const [, parts] = tails.find(([term]) => term === args.map(print).join()) ?? [];
    if (!parts || !this.theory)
      throw new InputError(
        `the only sums over degrees that can be read are those of ${tails.map(([term]) => term).join(' and of ')}`,
      );
    const [above, first] = parts.map((text) => vocabularyOf(this.theory as Theory).parse(text));
    return name === 'sum_from' ? add(first, above) : above;
  }

  private withKeywordsResolved(call: Call, context: Context): Call {
    if (!call.keywords) return call;
    const { aliases, symbols } = this.scope('', context);
    const keywords = Object.entries(call.keywords).map(([name, value]) => {
      const meaning = this.lookUp(symbols.includes(name) ? name : (aliases?.get(name) ?? name), context);
      if (meaning.kind === 'symbol') return [meaning.name, value] as const;
      throw new InputError(`${call.name} can set only a parameter, and ${name} is an expression`);
    });
    return { ...call, keywords: Object.fromEntries(keywords) };
  }

  private scope(text: string, { locals, mapping, isLatex, isMatrix }: Context): Scope {
    const names = new Map([...this.names(), ...(mapping === undefined ? [] : (this.base?.names() ?? []))]);
    for (const name of locals?.keys() ?? []) names.set(name, { name, kind: 'free' });
    const theories = lineageOf('name' in this.given ? this.given : this.given.theory);
    const terms = /sum|[∑Σ]/.test(text) ? termsOf(this.theory) : [];
    const signed = [...this.ranges].flatMap(([name, range]) => (range === 'real' ? [name] : []));
    return { ...scopeOf(names, theories, terms), ...this.spectra(), signed, isLatex, isMatrix };
  }
}

/** A function's parameter, or a root within its own equation. No symbol of a formula has a `#`. */
const formal = (owner: string, name: string): string => `${owner}#${name}`;

/** The symbols that stand only in a sum over degrees. */
const termsOf = (theory: Theory | undefined): string[] =>
  Object.keys(theory?.tails ?? {}).map((term) => term.replace(/\^.*/, ''));

function withoutOwnArguments(text: string, names: readonly string[], parameters: readonly string[]): string {
  const tokens = tokenize(new Scanner(text, 0, text.length));
  const expected = ['(', ...parameters.flatMap((each) => [each, ',']).slice(0, -1), ')'];
  return tokens.reduceRight((result, { text: name, end }, index) => {
    const after = tokens.slice(index + 1, index + 1 + expected.length);
    const isCall =
      names.includes(name) && expected.every((each, at) => after[at]?.text.replace(';', ',') === each);
    return isCall ? `${result.slice(0, end)} ${result.slice(after[after.length - 1].end)}` : result;
  }, text);
}
