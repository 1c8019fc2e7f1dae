// The usual clashes of convention, and the search for those that explain a program's replies.

/** Where a number stands, with the judge's scalars for the same request. */
interface Place<R> {
  readonly field: string;
  readonly index: number;
  readonly request: R;
  /** The mean squared residual: the training error without its penalty. */
  readonly residual: number;
}

/** Another convention: it reads the request differently, or reports a different figure. */
export interface Clash<R> {
  readonly says: string;
  readonly request?: (request: R) => R;
  readonly reply?: (value: number, place: Place<R>) => number;
}

export function ridgeClashes<R extends { readonly lambda: number }>(
  samples: (request: R) => number,
): Clash<R>[] {
  const scaled = (says: string, factor: (request: R) => number): Clash<R> => ({
    says,
    request: (request) => ({ ...request, lambda: request.lambda * factor(request) }),
  });
  return [
    scaled('λ is scaled by n: the program uses nλ where the paper has λ', samples),
    scaled('λ is scaled by n: the program uses λ/n where the paper has λ', (request) => 1 / samples(request)),
    scaled('λ is scaled by n: the program uses 2nλ where the paper has λ', (request) => 2 * samples(request)),
    scaled('the ridge is doubled, as when the loss is half the squared error', () => 2),
    scaled('the ridge is halved, as when the penalty is λ/2', () => 1 / 2),
  ];
}

export const samplesOf = ({ samples }: { readonly samples: number }): number => samples;

/** Where a program may put the test label's noise. */
const NOISY = ['test', 'bias', 'variance'];

/** In the order in which they compose. */
export function errorClashes<R extends { readonly sigma: number }>(): Clash<R>[] {
  return [
    {
      says: 'sigma is taken for the variance of the noise, not its standard deviation',
      request: (request) => ({ ...request, sigma: Math.sqrt(request.sigma) }),
    },
    {
      says: 'the training error is without the penalty, which the paper includes',
      reply: (value, { field, residual }) => (field === 'train' ? residual : value),
    },
    {
      says: "the test error includes the noise σ² of the test label, which the paper's leaves out",
      reply: (value, { field, request }) => (NOISY.includes(field) ? value + request.sigma ** 2 : value),
    },
    {
      says: 'the error is half the squared error',
      reply: (value, { field }) => ([...NOISY, 'train'].includes(field) ? value / 2 : value),
    },
  ];
}

/** At most one way to read the request, with any ways to report, the fewest first. */
function combinations<R>(clashes: readonly Clash<R>[]): Clash<R>[][] {
  const reports = clashes
    .filter(({ reply }) => reply)
    .reduce<Clash<R>[][]>((sets, clash) => [...sets, ...sets.map((set) => [...set, clash])], [[]]);
  const readings = [[], ...clashes.filter(({ request }) => request).map((clash) => [clash])];
  return readings
    .flatMap((reading) => reports.map((set) => [...reading, ...set]))
    .filter((combination) => combination.length > 0)
    .sort((a, b) => a.length - b.length);
}

export const reread = <R>(clashes: readonly Clash<R>[], request: R): R =>
  clashes.reduce((read, clash) => clash.request?.(read) ?? read, request);

export const reported = <R>(clashes: readonly Clash<R>[], value: number, place: Place<R>): number =>
  clashes.reduce((figure, clash) => clash.reply?.(figure, place) ?? figure, value);

/** A sentence for each clash under which a wrong field is right. `explains` tries one combination on one field. */
export function nameClashes<R, Field extends string>(
  clashes: readonly Clash<R>[],
  wrongFields: readonly Field[],
  explains: (combination: readonly Clash<R>[], field: Field) => boolean,
): string[] {
  const found = new Map<string, string[]>();
  for (const field of wrongFields) {
    const combination = combinations(clashes).find((candidate) => explains(candidate, field)) ?? [];
    for (const { says } of combination) found.set(says, [...(found.get(says) ?? []), field]);
  }
  return [...found].map(([says, fields]) => `${says} (${fields.join(', ')})`);
}

export const clashReason = (clashes: readonly string[]): string =>
  `a clash of convention: ${clashes.join('; ')}`;
