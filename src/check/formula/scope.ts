// What the parser needs to know of a vocabulary.

import type { FunctionSyntax, Scope } from '../../expression/scope.js';
import { isSequence } from '../../expression/tree.js';
import type { Head } from '../../theory/declarations.js';
import type { Theory } from '../../theory/theory.js';

export interface Name extends Head {
  readonly kind: 'free' | 'observed' | 'let' | 'map' | 'solve';
  readonly isOfTheory?: boolean;
}

const INFINITY = ['infinity', 'Infinity', 'oo'].map((spelling) => [spelling, 'inf'] as const);

/** What a quantity may be shown with. One that is also a function takes the whole of a tie, and so not its part. */
function shownWith(name: string, theories: readonly Theory[]): string[] {
  const theory = theories.find((each) => each.shownWith);
  const [whole, part] = theory?.tie?.match(/\w+/g) ?? [];
  const takesWhole = whole !== undefined && theory?.arguments?.[name]?.includes(whole);
  return (theory?.shownWith ?? []).map((each) => (takesWhole && each === part ? whole : each));
}

export function scopeOf(
  names: ReadonlyMap<string, Name>,
  theories: readonly Theory[],
  terms: readonly string[],
): Scope {
  const all = [...names.values()];
  const symbols = all.filter(({ parameters }) => !parameters);
  const ofTheories = theories.flatMap(({ arguments: called = {}, tails }) => [
    ...Object.keys(called),
    ...(tails ? ['sum_above', 'sum_from'] : []),
  ]);
  const functions = new Map<string, FunctionSyntax>([
    ...['diff', 'at', 'sum', 'sample', 'pinv', ...ofTheories].map((name) => [name, {}] as const),
    ...all
      .filter(({ parameters }) => parameters)
      .map(({ name, kind }) => [name, { isDefined: kind !== 'observed' }] as const),
  ]);
  const spellings = theories.flatMap((theory) =>
    Object.entries(theory.spellings ?? {}).flatMap(([name, others]) =>
      others.map((other) => [other, name] as const),
    ),
  );
  const subscripted = symbols
    .filter(({ name }) => isSequence(name))
    .map(({ name }) => [name.replace('[i]', '_i'), name] as const);
  const isDependent = ({ kind, name }: Name): boolean =>
    kind === 'observed'
      ? !theories.some((each) => each.shownWith?.includes(name)) && name.length > 1
      : kind !== 'free';
  return {
    symbols: [...symbols.map(({ name }) => name), 'inf', ...terms],
    aliases: new Map([...INFINITY, ...subscripted, ...spellings]),
    functions,
    decorated: all.filter(({ isDecorated }) => isDecorated).map(({ name }) => name),
    dependents: new Map(
      symbols
        .filter(isDependent)
        .map(({ name, isOfTheory }) => [name, isOfTheory ? shownWith(name, theories) : []]),
    ),
    defined: symbols.filter((each) => isDependent(each) && !each.isOfTheory).map(({ name }) => name),
    mindsBraces: true,
  };
}
