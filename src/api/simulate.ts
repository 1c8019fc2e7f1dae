import { decompositionSpace } from '../data/data-set.js';
import { ESTIMATORS, type Task } from '../data/types.js';
import { InputError, LIMITS, NotApplicable, NotComputable } from '../errors.js';
import { backendNotes, resolveBackend } from '../node/backend.js';
import type { Plan } from '../node/simulate.js';
import { bytesOf, checkDecompositionSize } from '../node/size.js';
import type { Decomposed } from '../node/task.js';
import type { FinitePoint, Simulations } from '../report/documents.js';
import { type Plain, toPlain } from '../report/json.js';
import { samplesFromThePeak } from '../theory/finite.js';
import { liesOnRareInputs, ON_RARE_INPUTS } from '../theory/rare-inputs.js';
import { readShard, type ShardOptions } from './checking.js';
import { type Curves, readCurves, sourceFinder, withDecompositions } from './curves.js';
import { finitePoint } from './finite-points.js';
import { fitAll, type Method, placesOf, reportOf } from './fits.js';
import { CURVE_KEYS, type CurveOptions } from './model-options.js';
import type { Grid } from './model.js';
import { readChoice, readCount, readKeys, readScalar, type Value } from './options.js';
import { CURVE_FILE_KEYS, type CurveFiles, prepareFiles, writeCurveFiles } from './outputs.js';
import { type Host, inSession, type Session, SESSION_KEYS, type SessionOptions } from './session.js';
import { checkShardSize, shareOfTrials, stampTrials } from './trial-shards.js';

export interface SimulateOptions extends CurveOptions, SessionOptions, CurveFiles, ShardOptions {
  /** Trials for each point. Default 32. */
  readonly trials?: Value;
  /** In place of `trials`: the relative standard error of the test error to run to, as 0.01 or `1%`. */
  readonly precision?: Value;
  /** Default `averaged`. */
  readonly estimator?: 'averaged' | 'plain';
  /** Draws each sample size afresh. By default the sizes of a curve share their trials. */
  readonly independent?: boolean;
  /** False leaves out the prediction, which on a large data set takes longer than a few trials. */
  readonly predict?: boolean;
}

const METHOD_KEYS = ['trials', 'precision', 'estimator', 'independent', 'predict', 'shard'] as const;
const KEYS = [...CURVE_KEYS, ...SESSION_KEYS, ...CURVE_FILE_KEYS, ...METHOD_KEYS] as const;
/** By phase, the d at which δ = 1 is a few hundred samples. */
const DEFAULT_DIMS = [200, 25, 12, 10];
/** An inverse Wishart matrix has no mean within one sample of the peak. A tiny problem is that near at any γ. */
const INFINITE_MEAN = { samples: 1.9, gamma: 0.75 };

function readEffort({ trials, precision }: SimulateOptions): Pick<Plan, 'trials' | 'precision'> {
  if (precision === undefined) return { trials: readCount('trials', trials ?? 32, 1, LIMITS.trials) };
  if (trials !== undefined) throw new InputError('give trials or precision, not both');
  const { value } = readScalar('precision', String(precision).replace(/^(.*)%\s*$/, '($1)/100'), 'positive');
  if (value >= 1)
    throw new InputError(`precision is a relative error below 1, such as 0.01 or 1%, not ${value}`);
  return { precision: value };
}

export function withDim(grid: Grid): Grid {
  if (grid.dim !== undefined) return grid;
  const dim = DEFAULT_DIMS[Math.min(Math.max(...grid.phase), DEFAULT_DIMS.length) - 1];
  return { ...grid, dim, notes: [...grid.notes, `no dim was given: using dim = ${dim}`] };
}

/** Where a standard error is no guide to the mean. */
function samplingNotes(task: Task, { kappa, gamma }: FinitePoint, { estimator }: Method): string[] {
  const isOnTheSphere = 'teacher' in task && task.data === undefined;
  const notes = [];
  if (
    task.lambda === 0 &&
    gamma > INFINITE_MEAN.gamma &&
    samplesFromThePeak(task.samples, gamma) < INFINITE_MEAN.samples
  )
    notes.push(
      `At ${task.samples} samples, next to the interpolation peak, the true mean of the test error can be infinite.`,
    );
  if (estimator === 'plain' && isOnTheSphere && liesOnRareInputs(task, kappa))
    notes.push(`The plain estimator may fall short by more than its standard error: ${ON_RARE_INPUTS}.`);
  return notes;
}

/** A simulation is worth having even where the prediction is past its limits. */
function predictedFor(task: Task, { wanted, notes }: Curves, method: Method): FinitePoint | undefined {
  try {
    const point = finitePoint(task, wanted, notes);
    for (const note of samplingNotes(task, point, method)) notes.add(note);
    return point;
  } catch (error) {
    if (!(error instanceof NotComputable || error instanceof NotApplicable)) throw error;
    notes.add(`no prediction: ${error.message}`);
    return undefined;
  }
}

function readMethod(options: SimulateOptions, { model }: Curves): Method {
  for (const key of ['independent', 'predict'] as const) {
    if (typeof (options[key] ?? true) !== 'boolean') throw new InputError(`${key} must be true or false`);
  }
  const estimator = readChoice(
    'estimator',
    options.estimator ?? (model.rows ? 'plain' : 'averaged'),
    ESTIMATORS,
  );
  if (model.rows && estimator === 'averaged')
    throw new InputError('a data set has one teacher and no added noise, so its estimator is plain');
  return { ...readEffort(options), estimator, isIndependent: options.independent ?? false };
}

/** A run that is interrupted here goes on to report that it has no points. */
export async function decomposed(
  curves: Curves,
  { pool, backend: choice, signal, onProgress }: Session,
): Promise<Curves> {
  const backend = await resolveBackend(choice);
  return withDecompositions(curves, async (source) => {
    await checkDecompositionSize(source, backend);
    onProgress(0, 1, "the kernel matrix's eigenvalues");
    return pool.run<Decomposed>(
      'decomposition',
      { source, backend },
      signal,
      bytesOf(decompositionSpace(source), backend),
    );
  }).catch((error: unknown) => {
    if (signal.aborted) return { ...curves, variants: [] };
    throw error;
  });
}

/** Kernel ridge regression on random data or on a data set, beside the prediction. */
export async function simulate(given: SimulateOptions, host: Host): Promise<Plain<Simulations>> {
  const options = readKeys(given, KEYS);
  const read = await readCurves(options, withDim);
  const whole = readMethod(options, read);
  const shard = readShard(options.shard);
  const method = shard ? shareOfTrials(whole, shard) : whole;
  // One shard's prediction serves them all.
  const predicts = options.predict !== false && (shard?.index ?? 1) === 1;
  await prepareFiles(options, CURVE_FILE_KEYS, read.inputs);
  return inSession(options, host, async (session) => {
    const curves = predicts || read.model.lambda === 'best' ? await decomposed(read, session) : read;
    const places = placesOf(curves, method, session.seed);
    if (shard) checkShardSize(places.length, method, curves);
    const fits = await fitAll(places, method, curves.wanted, session);
    const found = fits.map((fit, index) => ({
      ...fit,
      predicted: predicts ? predictedFor(places[index].task, curves, method) : undefined,
    }));
    const { seed, signal } = session;
    const backend = await resolveBackend(session.backend);
    const notes = [...curves.notes, ...(await backendNotes(session.backend))];
    const head = {
      version: 1,
      model: curves.model,
      seed,
      backend,
      estimator: method.estimator,
      partial: signal.aborted || undefined,
      notes,
    } as const;
    const document = reportOf(head, found, method.precision);
    await writeCurveFiles(document, options, predicts ? sourceFinder(curves) : () => undefined);
    return shard
      ? stampTrials(document, { ...shard, version: host.version, method: whole, curves, notes, found })
      : toPlain(document);
  });
}
