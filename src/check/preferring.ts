import fc from 'fast-check';

const PREFERRED = Symbol('preferred');

class Preferring<T> extends fc.Arbitrary<T> {
  private readonly simplest: readonly T[];
  private readonly source: fc.Arbitrary<T>;

  constructor(simplest: readonly T[], source: fc.Arbitrary<T>) {
    super();
    this.simplest = simplest;
    this.source = source;
  }

  generate(random: fc.Random, bias: number | undefined): fc.Value<T> {
    return this.source.generate(random, bias);
  }

  canShrinkWithoutContext(value: unknown): value is T {
    return this.source.canShrinkWithoutContext(value);
  }

  shrink(value: T, context: unknown): fc.Stream<fc.Value<T>> {
    // They are tried in order, so all that are simpler than a preferred value have already held.
    if (context === PREFERRED) return fc.Stream.nil();
    const rank = this.simplest.indexOf(value);
    const simpler = rank < 0 ? this.simplest : this.simplest.slice(0, rank);
    const first = fc.Stream.of(...simpler.map((candidate) => new fc.Value(candidate, PREFERRED)));
    return rank < 0 ? first.join(this.source.shrink(value, context)) : first;
  }
}

/** Draws as `source` does, but shrinks to the simplest values first: `ntk(2)` has no smaller part that is `1 + z`. */
export function preferring<T>(simplest: readonly T[], source: fc.Arbitrary<T>): fc.Arbitrary<T> {
  return new Preferring(simplest, source);
}
