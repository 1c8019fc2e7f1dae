import { requireFinite, requireTheorem } from '../model/assumptions.js';
import type { Problem } from '../model/types.js';
import type { AsymptoticPoint, FinitePoint, Prediction } from '../report/documents.js';
import { type Plain, toPlain } from '../report/json.js';
import { bestLambda, phaseOf, theorem } from '../theory/asymptotic.js';
import { bestFiniteLambda, predictFinite } from '../theory/prediction.js';
import { MODEL_KEYS, type ModelOptions } from './model-options.js';
import { checkPointCount, echo, type Grid, readGrid, requireDim, sampleSizes } from './model.js';
import { readKeys } from './options.js';
import { CURVE_FILE_KEYS, type CurveFiles, prepareFiles, writeCurveFiles } from './outputs.js';
import { SESSION_KEYS, type SessionOptions } from './session.js';

export type PredictOptions = ModelOptions & CurveFiles;

const KEYS = [...MODEL_KEYS, ...SESSION_KEYS, ...CURVE_FILE_KEYS] as const;

const ridgeCount = ({ lambda }: Grid): number => (lambda === 'best' ? 1 : lambda.length);

function asymptoticPoints(grid: Grid, notes: Set<string>): AsymptoticPoint[] {
  const { kernel, teacher } = grid;
  const sigma = grid.sigma.value;
  checkPointCount(ridgeCount(grid) * grid.phase.length * grid.delta.length);
  return grid.phase.flatMap((phase) => {
    for (const warning of requireTheorem(kernel, teacher, phase)) notes.add(warning);
    const given = phaseOf(kernel, teacher, phase);
    const ridges =
      grid.lambda === 'best' ? [bestLambda(given, sigma)] : grid.lambda.map(({ value }) => value);
    return ridges.flatMap((lambda) =>
      grid.delta.map(({ value: delta }) => ({
        lambda,
        phase,
        delta,
        ...theorem({ ...given, lambda, delta, sigma }),
      })),
    );
  });
}

/** Every finite problem of a grid, once its assumptions hold. Warnings join `notes`. */
export function problemsOf(grid: Grid, dim: number, notes: Set<string>): Problem[] {
  for (const warning of requireFinite(grid.kernel, grid.teacher, dim)) notes.add(warning);
  const sizes = sampleSizes(grid, dim);
  checkPointCount(ridgeCount(grid) * sizes.length);
  const fixed = { kernel: grid.kernel.text, teacher: grid.teacher.text, sigma: grid.sigma.value, dim };
  const problems = sizes.map((samples) => ({ ...fixed, samples }));
  if (grid.lambda === 'best')
    return problems.map((problem) => ({ ...problem, lambda: bestFiniteLambda(problem) }));
  return grid.lambda.flatMap(({ value: lambda }) => problems.map((problem) => ({ ...problem, lambda })));
}

export function finitePoint(problem: Problem, notes: Set<string>): FinitePoint {
  const { warning, ...predicted } = predictFinite(problem);
  if (warning) notes.add(warning);
  return { lambda: problem.lambda, samples: problem.samples, ...predicted };
}

/** The errors by Theorem 1 or, given `dim`, by the finite-d prediction. */
export async function predict(given: PredictOptions = {}): Promise<Plain<Prediction>> {
  const options = readKeys<PredictOptions & SessionOptions>(given, KEYS);
  const grid = await readGrid(options);
  requireDim(grid);
  await prepareFiles(options, CURVE_FILE_KEYS);
  const notes = new Set(grid.notes);
  const { dim } = grid;
  const curve =
    dim === undefined
      ? ({ theory: 'asymptotic', points: asymptoticPoints(grid, notes) } as const)
      : ({
          theory: 'finite',
          points: problemsOf(grid, dim, notes).map((problem) => finitePoint(problem, notes)),
        } as const);
  const document: Prediction = { version: 1, model: echo(grid), notes: [...notes], ...curve };
  await writeCurveFiles(document, options);
  return toPlain(document);
}
