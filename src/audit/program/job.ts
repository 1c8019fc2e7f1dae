import type { Context } from '../../check/claim.js';
import type { Inputs, Outcome } from '../../check/verdict.js';
import { NotApplicable, NotComputable } from '../../errors.js';
import type { Model } from '../../model/types.js';
import { type Clash, reported, reread } from './clashes.js';
import type { Domain, Parameters, Pins, Values } from './domain.js';
import type { Program } from './program.js';

/** The part of a model that was given. On other data than the sphere, that includes its eigenspaces. */
export type Fixed = Partial<Model> & {
  readonly eigenspaces?: Readonly<
    Record<'eigenvalues' | 'multiplicities' | 'alphaSquared', readonly number[]>
  >;
};

/** What an audit of a program has to work with. */
export interface Harness {
  readonly program: Program;
  /** What the user's assumptions allow. */
  readonly assumed: Domain;
  /** The same, with what `fixed` sets held constant. */
  readonly domain: Domain;
  readonly fixed: Fixed;
  /** The model is a fuzzer's, and gets one request. */
  readonly isRandomModel: boolean;
  readonly tolerance: number;
  /** The names of those in which the user says that the program differs from the paper. */
  readonly conventions: readonly string[];
  readonly context: Context;
}

export interface Job {
  /** What the program should compute. */
  readonly subject: string;
  readonly sources: readonly string[];
  readonly parameters: Parameters;
  /** In place of `parameters`, where what is ordinary depends on the conventions. */
  readonly parametersIn?: (conventions: readonly string[]) => Parameters;
  readonly clashes: readonly Pick<Clash<never>, 'name' | 'says'>[];
  readonly fields: readonly string[];
  /** The default for the seconds that one reply may take. */
  readonly timeout: number;
  readonly tolerance: number;
  readonly statistical?: boolean;
  /** The inputs that the given part of a model sets. Throws `NotApplicable` if the job does not apply to it. */
  readonly pins: (fixed: Fixed, assumed: Domain, isRandomModel: boolean) => Pins;
  readonly audit: (harness: Harness) => Promise<Outcome>;
}

/** A fuzzer's model that cannot be judged is no case of the job's. One that the user gave is left open. */
export const beyondTheJudge = (reason: string, { isRandomModel }: Pick<Harness, 'isRandomModel'>): Error =>
  isRandomModel ? new NotApplicable(reason) : new NotComputable(reason);

/** One number that a reply should hold. */
export interface Target {
  readonly value: number;
  /** What an error is relative to. */
  readonly scale: number;
  /** The absolute error that rounding can cause in a sound double-precision program, or in the judge. */
  readonly slack: number;
}

/** By field. A scalar is a list of one. */
export type Expected = Readonly<Record<string, readonly Target[]>>;

/** The test oracle of a job whose answers can be computed. */
export interface Oracle<R extends Inputs> {
  readonly against?: Outcome['against'];
  /** Random requests for each width of the ranges, at standard effort. */
  readonly draws: number;
  /** Known hard points, which are asked whatever the seed. */
  readonly probes: (fixed: Fixed) => readonly Values[];
  readonly request: (point: Values, fixed: Fixed) => R;
  /** Nothing for a request that is too ill-conditioned to be fair. */
  readonly judge: (request: R) => Expected | undefined;
  readonly clashes: readonly Clash<R>[];
}

/** What a program that follows these conventions should reply. */
export function judgeIn<R>(
  conventions: readonly Clash<R>[],
  judge: (request: R) => Expected | undefined,
  given: R,
): Expected | undefined {
  const request = reread(conventions, given);
  const expected = judge(request);
  if (!expected || !conventions.some(({ reply }) => reply)) return expected;
  const converted = (field: string, target: Target, index: number): Target => {
    const [residual = target] = expected.residual ?? [];
    const at = (part: (of: Target) => number): number =>
      reported(conventions, part(target), { field, index, request, residual: part(residual) });
    const value = at((of) => of.value);
    const scale = at((of) => of.scale);
    return { value, scale, slack: at((of) => of.value + of.slack) - value + ROUNDING * scale };
  };
  return Object.fromEntries(
    Object.entries(expected).map(([field, targets]) => [
      field,
      targets.map((target, index) => converted(field, target, index)),
    ]),
  );
}

/** The defaults of a job whose answers can be computed. */
export const COMPUTED = { timeout: 15, tolerance: 1e-6 };

/** A sound program commits some tens of roundings on the way to an answer. */
export const ROUNDING = 32 * Number.EPSILON;
/** Where rounding can cost more than this, a sound program may also fail outright. */
export const HOPELESS = 1e-3;

type Scalars = Readonly<Record<string, number>>;

/** `compute` scales by a factor the one input that the answers can be ill-conditioned in, which measures the slack. */
export function expectedScalars(compute: (factor: number) => Scalars): Expected | undefined {
  const [exact, ...nearby] = [1, 1 - ROUNDING, 1 + ROUNDING].map(compute);
  const targets = Object.entries(exact).map(([field, value]): [string, Target[]] => {
    const scale = Math.abs(value) || exact.test || 1;
    const moves = nearby.map((values) => Math.abs(values[field] - value));
    return [field, [{ value, scale, slack: Math.max(...moves) + ROUNDING * scale }]];
  });
  const isFair = targets.every(([, [{ scale, slack }]]) => slack / scale <= HOPELESS);
  return isFair ? Object.fromEntries(targets) : undefined;
}
