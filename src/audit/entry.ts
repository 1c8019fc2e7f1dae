import type { Heading } from '../check/claim.js';
import { splitDefinition } from '../check/formula/vocabulary.js';
import { InputError } from '../errors.js';

export type Location = NonNullable<Heading['location']>;

/** What goes with a formula. Flags, claims files and the comments of a manuscript all give it in these words. */
export interface Terms {
  readonly assume?: readonly string[];
  readonly let?: readonly string[];
  readonly map?: readonly string[];
  readonly limit?: string;
  readonly against?: string;
  readonly tolerance?: string | number;
  readonly expect?: string;
  /** With the keys of a model file. */
  readonly model?: Readonly<Record<string, string | readonly string[]>>;
}

/** A user's claim, still as text. */
export interface Entry extends Terms {
  readonly id: string;
  readonly claim: readonly string[];
  readonly title?: string;
  readonly location?: Location;
}

export const placeOf = ({ file, line }: Location): string => `${file}:${line}`;

/** The error with the place added, if it is a complaint about a user's file. */
export const located = (error: unknown, location: Location | undefined): unknown =>
  location && error instanceof InputError ? new InputError(`${placeOf(location)}: ${error.message}`) : error;

export function at<T>(location: Location | undefined, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw located(error, location);
  }
}

/** Assumptions add up. For all else the inner terms win, and a definition keeps its place, for those that use it. */
export function within<Inner extends Terms>(outer: Terms, inner: Inner): Inner {
  const nameOf = (definition: string): string => splitDefinition(definition).name;
  const redefined = new Set([...(inner.let ?? []), ...(inner.map ?? [])].map(nameOf));
  const merged = (kind: 'let' | 'map'): string[] => {
    const fresh = [...(inner[kind] ?? [])];
    const kept = (outer[kind] ?? []).flatMap((old) => {
      const index = fresh.findIndex((each) => nameOf(each) === nameOf(old));
      return index >= 0 ? fresh.splice(0, index + 1) : redefined.has(nameOf(old)) ? [] : [old];
    });
    return [...kept, ...fresh];
  };
  return {
    ...inner,
    assume: [...(outer.assume ?? []), ...(inner.assume ?? [])],
    let: merged('let'),
    map: merged('map'),
    limit: inner.limit ?? outer.limit,
    against: inner.against ?? outer.against,
    tolerance: inner.tolerance ?? outer.tolerance,
    expect: inner.expect ?? outer.expect,
    model: (inner.model ?? outer.model) && { ...outer.model, ...inner.model },
  };
}

/** Numbers the second and later uses of an id, since a report has one result for each. */
export function withDistinctIds<T extends { readonly id: string }>(items: readonly T[]): T[] {
  const written = new Set(items.map(({ id }) => id));
  const uses = new Map<string, number>();
  return items.map((item) => {
    let count = (uses.get(item.id) ?? 0) + 1;
    while (count > 1 && written.has(`${item.id}.${count}`)) count++;
    uses.set(item.id, count);
    return count === 1 ? item : { ...item, id: `${item.id}.${count}` };
  });
}
