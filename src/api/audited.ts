// A user's formulas and files as claims, for `audit` and `fuzz`.

import { at, type Entry, located, type Terms, withDistinctIds, within } from '../audit/entry.js';
import { claimOnData, EXPECTATIONS, formulaClaim, judgeOf, JUDGES } from '../audit/formula/claim.js';
import { isOfFiniteSize, piecesOf, satisfiable } from '../audit/formula/read.js';
import { readInput } from '../audit/inputs.js';
import { claimsOf, isEquation, type Read, withOwnRemarks } from '../audit/latex/claims.js';
import type { Fixed } from '../audit/program/job.js';
import { DEFAULT_THEORY, readTheory } from '../audit/theories.js';
import type { Claim } from '../check/claim.js';
import type { DataProblem } from '../check/data/claims.js';
import { InputError } from '../errors.js';
import { suggest } from '../expression/source.js';
import { requireFinite } from '../model/assumptions.js';
import type { Theory } from '../theory/theory.js';
import { PROGRAM_KEYS, type ProgramOptions, readProgram } from './audited-program.js';
import { flagsFor } from './checking.js';
import { MODEL_KEYS, type ModelOptions } from './model-options.js';
import { givenPart, readGrid, singleModel } from './model.js';
import { readChoice, readKeys, readScalar, type Value } from './options.js';
import type { Host } from './session.js';

type Texts = string | readonly string[];

export interface AuditedOptions extends ProgramOptions {
  /** Formulas, and the paths of claims files and manuscripts. */
  readonly claims?: Texts;
  /** Whose symbols the claims use: a built-in theory's name, or a file. Default `hu-lu`. */
  readonly theory?: string;
  /** Free symbols, like `psi > 0` or `s[i] > 0`. */
  readonly symbol?: Texts;
  /** Symbols defined as roots, like `m > 0: 1/m = z + 1/(1 + m)`. */
  readonly solve?: Texts;
  /** Conditions that narrow the domain, like `delta < 1`. */
  readonly assume?: Texts;
  /** New symbols, like `u = 1 + mu*delta*R`. */
  readonly let?: Texts;
  /** The author's symbols in ours, like `alpha = 1/delta`. */
  readonly map?: Texts;
  /** Like `delta -> inf`. Left minus right must tend to 0. */
  readonly limit?: Texts;
  /** By default Theorem 1 for an asymptotic claim, and simulation for a finite one. */
  readonly against?: (typeof JUDGES)[number];
  /** The relative error allowed on a model. */
  readonly tolerance?: Value;
  /** The ids of the claims to check. By default, all. */
  readonly only?: Texts;
}

export const AUDIT_KEYS = [
  'claims',
  'theory',
  'symbol',
  'solve',
  'assume',
  'let',
  'map',
  'limit',
  'against',
  'tolerance',
  'only',
  ...PROGRAM_KEYS,
] as const;

export interface Audited {
  readonly claims: readonly Claim[];
  /** The words after `audit` that select this claim. */
  readonly replay: (claim: Claim) => readonly string[];
  readonly notes: readonly string[];
  /** Some claim is about a finite problem, and has none of its own. */
  readonly needsSize: boolean;
  /** One for each marked equation that cannot be read. Its claim says the same. */
  readonly errors?: readonly string[];
}

function readTexts(name: string, given: Texts = []): string[] {
  const texts = [given].flat();
  if (texts.every((text) => typeof text === 'string')) return texts;
  throw new InputError(`${name} must be text or a list of texts`);
}

export function termsOf(options: AuditedOptions): Terms {
  const [theories, symbol, solve, assume, lets, map, limits] = (
    ['theory', 'symbol', 'solve', 'assume', 'let', 'map', 'limit'] as const
  ).map((key) => readTexts(key, options[key]));
  if (limits.length > 1) throw new InputError(`only one limit can be taken, but got ${limits.join(' and ')}`);
  if (theories.length > 1) throw new InputError('only one theory can be given: name the other in its file');
  return {
    theory: theories.at(0),
    symbol,
    solve,
    assume,
    let: lets,
    map,
    limit: limits.at(0),
    against: options.against,
    tolerance: options.tolerance,
  };
}

const flagsOf = (terms: Terms): string[] =>
  Object.entries(terms).flatMap(([name, values]) =>
    [values].flat().flatMap((value: unknown) => flagsFor({ [name]: value })),
  );

async function claimOf(entry: Entry, theory: Theory, hasSize: boolean, data?: DataProblem): Promise<Read> {
  const pieces = satisfiable(piecesOf(entry, theory));
  const asked = entry.against === undefined ? undefined : readChoice('against', entry.against, JUDGES);
  const against = data ? 'finite' : judgeOf(pieces, asked);
  if (data && entry.model)
    throw new InputError('the claim has a model of its own, which is on the sphere: give it no other data');
  const grid = await readGrid(readKeys<ModelOptions>(entry.model ?? {}, MODEL_KEYS), []);
  if (entry.model) requireFinite(grid.kernel, grid.teacher, grid.dim);
  const needsSize = pieces.some(isOfFiniteSize) && grid.dim === undefined;
  if (needsSize && !hasSize) {
    throw new InputError(
      'n, d, N(k), kappa and gamma are those of a finite problem: give --dim and --samples, or --map if the symbol means something else',
    );
  }
  const brief = {
    pieces,
    isDefault: asked === undefined,
    against,
    tolerance:
      entry.tolerance === undefined
        ? undefined
        : readScalar('tolerance', entry.tolerance, 'non-negative').value,
    expect: entry.expect === undefined ? undefined : readChoice('expect', entry.expect, EXPECTATIONS),
    own: givenPart(grid),
    fallback: singleModel(grid),
  } as const;
  const claim = data ? claimOnData(entry, brief, asked, data) : formulaClaim(entry, brief);
  return { claim, pieces, needsSize };
}

function chosen<T extends Entry>(entries: readonly T[], only: readonly string[]): readonly T[] {
  const ids = entries.map(({ id }) => id);
  const unknown = only.find((id) => !ids.includes(id));
  if (unknown !== undefined) throw new InputError(`no claim has the id "${unknown}"${suggest(unknown, ids)}`);
  return only.length === 0 ? entries : entries.filter(({ id }) => only.includes(id));
}

async function auditedProgram(options: AuditedOptions, fixed?: Fixed): Promise<Audited> {
  const forFormulas = (
    ['claims', 'theory', 'symbol', 'solve', 'let', 'map', 'limit', 'against', 'only'] as const
  ).find((key) => readTexts(key, options[key]).length > 0);
  if (forFormulas) {
    const what = forFormulas === 'claims' ? 'a formula or file' : forFormulas;
    throw new InputError(
      `${what} cannot go with ${PROGRAM_KEYS.filter((key) => options[key] !== undefined).join(' or ')}. If it is part of the command, put the whole command in quotes.`,
    );
  }
  const { claims, words } = await readProgram(options, readTexts('assume', options.assume), fixed);
  return { claims, replay: () => words, notes: [], needsSize: false };
}

/** Reads everything before anything is checked. `hasSize` says that the claims will be given a model with a dimension. */
export async function readAudited(
  options: AuditedOptions,
  host: Host,
  hasSize: boolean,
  fixed?: Fixed,
  data?: DataProblem,
): Promise<Audited> {
  if (PROGRAM_KEYS.some((key) => options[key] !== undefined)) return auditedProgram(options, fixed);
  const given = readTexts('claims', options.claims);
  const terms = termsOf(options);
  if (given.length === 0) {
    throw new InputError(
      "give a formula such as 'variance = sigma^2/(theta - 1)', a claims file, a manuscript, or a program with exec",
    );
  }
  const inputs = [];
  for (const argument of given) inputs.push(await readInput(argument));
  const all = inputs.flatMap(({ file, entries }) =>
    entries.map((entry) => ({
      ...at(entry.location, () => within(terms, entry)),
      words: [...(file === undefined ? entry.claim : [file, '--only', entry.id]), ...flagsOf(terms)],
    })),
  );
  const entries = chosen(withDistinctIds(all), readTexts('only', options.only));
  const theories = new Map<string, Promise<Theory>>();
  const theoryOf = ({ theory = DEFAULT_THEORY }: Entry): Promise<Theory> => {
    const found = theories.get(theory) ?? readTheory(theory, host.theories);
    theories.set(theory, found);
    return found;
  };
  const read: Read[] = [];
  const words = new Map<string, readonly string[]>();
  for (const entry of entries) {
    const build = async (given: Entry): Promise<Read> => claimOf(given, await theoryOf(given), hasSize, data);
    const found = await (
      isEquation(entry) ? claimsOf(entry, build) : build(entry).then((read) => [withOwnRemarks(read, entry)])
    ).catch((error: unknown) => {
      throw located(error, entry.location);
    });
    read.push(...found);
    for (const { claim } of found) words.set(claim.id, entry.words);
  }
  const errors = read.flatMap(({ error }) => error ?? []);
  if (errors.length > 0 && errors.length === read.length) throw new InputError(errors.join('\n'));
  return {
    claims: read.map(({ claim }) => claim),
    replay: ({ id }) => words.get(id) ?? [],
    notes: [...new Set([...inputs, ...read].flatMap(({ notes = [] }) => notes))],
    errors,
    needsSize: read.some(({ needsSize }) => needsSize),
  };
}
