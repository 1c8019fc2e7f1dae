import { InputError, LIMITS } from '../errors.js';
import { readKernel } from '../model/kernel.js';
import { readTeacher } from '../model/teacher.js';
import type { Kernel, Model, Teacher } from '../model/types.js';
import type { GridEcho } from '../report/documents.js';
import { samplesAt, samplesPerDelta } from '../theory/asymptotic.js';
import { commaReadings } from './commas.js';
import {
  CURVE_KEYS,
  type CurveOptions,
  DATA_KEYS,
  MODEL_KEYS,
  type ModelKey,
  type ModelOptions,
} from './model-options.js';
import {
  about,
  readCount,
  readScalar,
  readValues,
  type Scalar,
  splitList,
  splitRange,
  type Value,
  type Values,
} from './options.js';

const FIGURE_1 = {
  kernel: 'z^3/30 + z^2/2 + z + 1',
  teacher: 'x^4/20 + x^3/2 + x^2 + x',
  lambda: '1e-4',
  sigma: '0.5',
  phase: '1',
  delta: '1',
} as const;

/** A model whose ridge, phase and size may each be a list. */
export interface Grid {
  readonly kernel: Kernel;
  readonly teacher: Teacher;
  readonly lambda: readonly Scalar[] | 'best';
  readonly sigma: Scalar;
  readonly phase: readonly number[];
  readonly delta: readonly Scalar[];
  readonly dim?: number;
  readonly samples?: readonly number[];
  /** The keys that the user set. */
  readonly given: ReadonlySet<ModelKey>;
  readonly notes: readonly string[];
}

function functionText(name: string, given: Values): string {
  if (Array.isArray(given)) return `[${given.join(', ')}]`;
  if (typeof given === 'string' || typeof given === 'number') return String(given);
  throw new InputError(`${name} must be an expression or a list of coefficients`);
}

function readPhases(given: Values): number[] {
  const read = (value: Value): number => readCount('phase', value, 1, LIMITS.phase);
  const ends = splitRange(given)
    ?.map(read)
    .sort((a, b) => a - b);
  const phases = ends
    ? Array.from({ length: ends[1] - ends[0] + 1 }, (_, step) => ends[0] + step)
    : splitList('phase', given);
  if (phases.length === 0) throw new InputError('phase is an empty list');
  return phases.map(read);
}

/** Whole numbers: a list, or a range without repeats. */
export function readCounts(name: string, given: Values, points: number): number[] {
  const values = readValues(name, given, points);
  const whole = splitRange(given)
    ? [...new Set(values.map((value) => Math.max(1, Math.round(Number(value)))))]
    : values;
  return whole.map((value) => readCount(name, value, 1, Infinity));
}

function readSamples(given: Values, points: number): number[] {
  const [, last] = (typeof given === 'string' && /^\s*all\s*(?::(.*))?$/is.exec(given)) || [undefined, null];
  if (last === null) return readCounts('samples', given, points);
  if (!last?.trim()) throw new InputError('samples: write all:N for every size from 1 to N');
  return Array.from({ length: readCount('the N of all:N', last, 1, LIMITS.points) }, (_, step) => step + 1);
}

/** The flags, over the keys of the file that `model` names. */
export async function withFile(options: CurveOptions): Promise<CurveOptions> {
  const flags = Object.fromEntries(
    CURVE_KEYS.flatMap((key) => (options[key] === undefined ? [] : [[key, options[key]]])),
  );
  if (options.model === undefined) return flags;
  if (typeof options.model !== 'string')
    throw new InputError('model must be the path of a YAML or JSON file');
  const { readModelFile } = await import('./model-file.js');
  const file = await readModelFile(options.model);
  // δ on the command line must win over the file's n, which would otherwise take its place.
  const displaced = {
    ...(options.delta !== undefined && { samples: undefined }),
    ...((options.kernel ?? options.kernels) !== undefined && { kernel: undefined, kernels: undefined }),
  };
  const merged = Object.entries({ ...file, ...displaced, ...flags });
  return Object.fromEntries(merged.filter(([, value]) => value !== undefined));
}

function asOneNumber(key: string, text: string): string {
  const readings = commaReadings(key, text);
  return readings.length > 0 ? `; for one number, write ${readings.join(' or ')}` : '';
}

function notesOn(
  options: CurveOptions,
  given: ReadonlySet<ModelKey>,
  matters: readonly ModelKey[],
): string[] {
  const defaults = Object.entries(FIGURE_1)
    .filter(([key]) => !given.has(key as ModelKey) && matters.includes(key as ModelKey))
    .filter(([key]) => !given.has('samples') || (key !== 'phase' && key !== 'delta'))
    .map(([key, value]) => `${key} = ${value}`);
  const commas = (['lambda', 'delta', 'samples'] as const).flatMap((key) => {
    const text = options[key];
    if (typeof text !== 'string' || !/^\d+,\d+$/.test(text)) return [];
    return [`${key} = ${text} was read as a list of two values${asOneNumber(key, text)}`];
  });
  return [
    ...(given.size > 0 && defaults.length > 0
      ? [`using the defaults of Figure 1: ${defaults.join(', ')}`]
      : []),
    ...(given.has('samples') && given.has('delta')
      ? ['samples takes the place of delta, which is dropped']
      : []),
    ...commas,
  ];
}

/** `matters` lists the keys whose defaults affect the caller's answer, and so deserve a note. */
export async function readGrid(
  flags: ModelOptions,
  matters: readonly ModelKey[] = MODEL_KEYS,
): Promise<Grid> {
  const options = await withFile(flags);
  const other = [...DATA_KEYS, 'kernels' as const].find(
    (key) => options[key] !== undefined && options[key] !== 'sphere',
  );
  if (other)
    throw new InputError(`${options.model} has the key ${other}, which this command does not take here`);
  return gridOf(options, matters);
}

/** As `readGrid`, once the model's file has been read. */
export function gridOf(options: CurveOptions, matters: readonly ModelKey[] = MODEL_KEYS): Grid {
  const given = new Set(MODEL_KEYS.filter((key) => options[key] !== undefined));
  const {
    kernel,
    teacher,
    lambda,
    sigma,
    phase,
    delta,
    dim,
    samples,
    points = 25,
  } = { ...FIGURE_1, ...options };
  const count = readCount('points', points, 2, LIMITS.points);
  const isBest = String(lambda).trim().toLowerCase() === 'best';
  return {
    kernel: about('kernel', () => readKernel(functionText('it', kernel))),
    teacher: about('teacher', () => readTeacher(functionText('it', teacher))),
    lambda: isBest
      ? 'best'
      : readValues('lambda', lambda, count).map((one) => readScalar('the ridge lambda', one, 'non-negative')),
    sigma: readScalar('sigma', sigma, 'non-negative'),
    phase: readPhases(phase),
    delta: readValues('delta', delta, count).map((one) => readScalar('delta', one, 'positive')),
    dim: dim === undefined ? undefined : readCount('dim', dim, 2, LIMITS.dim),
    samples: samples === undefined ? undefined : readSamples(samples, count),
    given,
    notes: notesOn(options, given, matters),
  };
}

/** The sample sizes of a finite problem: those given, or else δ·d^K/K! for each phase and δ. */
export function sampleSizes({ samples, phase, delta }: Grid, dim: number): readonly number[] {
  const sizes = samples ?? phase.flatMap((K) => delta.map(({ value }) => samplesAt(value, K, dim)));
  if (sizes.every((size) => size <= 1e100)) return sizes;
  throw new InputError('delta*dim^phase/phase! is past the limit of 1e100 samples');
}

export function checkPointCount(count: number): void {
  if (count > LIMITS.points)
    throw new InputError(`that makes ${count} points, and the limit is ${LIMITS.points}`);
}

export function echo(grid: Grid): GridEcho {
  const { kernel, teacher, lambda, sigma, phase, delta, dim, samples } = grid;
  const shown = (values: readonly number[]): number | readonly number[] =>
    values.length === 1 ? values[0] : values;
  const ratios =
    samples && dim ? samples.map((n) => n / samplesPerDelta(phase[0], dim)) : delta.map(({ value }) => value);
  return {
    kernel: kernel.text,
    teacher: teacher.text,
    lambda: lambda === 'best' ? lambda : shown(lambda.map(({ value }) => value)),
    sigma: sigma.value,
    phase: shown(phase),
    delta: shown(ratios),
    ...(dim !== undefined && { dim, samples: shown(sampleSizes(grid, dim)) }),
  };
}

export function requireDim({ samples, dim }: Grid): void {
  if (samples && dim === undefined)
    throw new InputError('samples needs dim: give both, or give phase and delta');
}

/** For the commands that take one model and no lists. */
export function singleModel(grid: Grid): Model {
  requireDim(grid);
  const model = echo(grid);
  const list = MODEL_KEYS.find((key) => Array.isArray(model[key as keyof GridEcho]));
  if (list) {
    const key = grid.samples && list === 'delta' ? 'samples' : list;
    const advice = key === 'phase' ? '' : asOneNumber(key, String(model[key as keyof GridEcho]));
    throw new InputError(`this command takes one value of ${key}${advice}`);
  }
  if (model.lambda === 'best')
    throw new InputError('lambda "best" is for predict and simulate: give a number here');
  return model as Model;
}

/** The keys of one model that the user set. */
export function givenPart(grid: Grid): Partial<Model> {
  return Object.fromEntries(
    Object.entries(singleModel(grid)).filter(([key]) => grid.given.has(key as ModelKey)),
  );
}
