import type { DataSetSource } from '../data/types.js';
import { requireTheorem } from '../model/assumptions.js';
import type { Decomposed } from '../node/task.js';
import type { AsymptoticPoint, Prediction } from '../report/documents.js';
import { type Plain, toPlain } from '../report/json.js';
import { bestLambda, errorsOfPhase, phaseOf, theorem } from '../theory/asymptotic.js';
import { theoremExtras } from '../theory/theorem-extras.js';
import { uncertaintyText, widthOfTheorem } from '../theory/uncertainty.js';
import { type Curves, readCurves, sourceFinder, type Variant, withDecompositions } from './curves.js';
import { CURVE_KEYS, type CurveOptions } from './model-options.js';
import { requireDim } from './model.js';
import { readChoice, readKeys } from './options.js';
import { CURVE_FILE_KEYS, type CurveFiles, prepareFiles, writeCurveFiles } from './outputs.js';
import { unlessOverflowing } from './overflow.js';
import { SESSION_KEYS, type SessionOptions } from './session.js';

export type PredictOptions = CurveOptions & CurveFiles & Pick<SessionOptions, 'backend'>;

const KEYS = [...CURVE_KEYS, ...SESSION_KEYS, ...CURVE_FILE_KEYS] as const;

function asymptoticPoints({ grid, varied }: Variant, { wanted, notes }: Curves): AsymptoticPoint[] {
  const { kernel, teacher } = grid;
  const sigma = grid.sigma.value;
  return grid.phase.flatMap((phase) => {
    for (const warning of requireTheorem(kernel, teacher, phase)) notes.add(warning);
    const given = phaseOf(kernel, teacher, phase);
    const bounds = errorsOfPhase(kernel, teacher, phase);
    const ridges =
      grid.lambda === 'best' ? [bestLambda(given, sigma)] : grid.lambda.map(({ value }) => value);
    return ridges.flatMap((lambda) =>
      grid.delta.map(({ value: delta }) => {
        const isPeak = delta === 1 && lambda + given.kernelTail === 0;
        const errors = unlessOverflowing(theorem({ ...given, lambda, delta, sigma }), isPeak);
        if (errors.theta === Infinity && lambda < Infinity)
          notes.add('theta is finite, but overflows floating point');
        const doubt = uncertaintyText(errors, widthOfTheorem({ ...given, lambda, delta, sigma }, bounds));
        if (doubt) notes.add(doubt);
        const extras = theoremExtras(errors, { teacher, phase, lambda, sigma }, wanted);
        return { ...varied, lambda, phase, delta, ...errors, ...extras };
      }),
    );
  });
}

async function decomposeHere(source: DataSetSource, choice: unknown): Promise<Decomposed> {
  const { BACKENDS, resolveBackend } = await import('../node/backend.js');
  const backend = await resolveBackend(readChoice('backend', choice ?? 'auto', BACKENDS));
  await (await import('../node/size.js')).checkDecompositionSize(source, backend);
  return (await import('../node/task.js')).decomposition({ source, backend });
}

/** The errors by Theorem 1 or, given `dim` or other data, by the finite-d prediction. */
export async function predict(given: PredictOptions = {}): Promise<Plain<Prediction>> {
  const options = readKeys<PredictOptions & SessionOptions>(given, KEYS);
  const read = await readCurves(options, (grid) => {
    requireDim(grid);
    return grid;
  });
  await prepareFiles(options, CURVE_FILE_KEYS, read.inputs);
  const curves = await withDecompositions(read, (source) => decomposeHere(source, options.backend));
  const { variants, model, notes } = curves;
  const curve = variants[0].source
    ? ({ theory: 'finite', points: (await import('./finite-points.js')).finitePoints(curves) } as const)
    : ({
        theory: 'asymptotic',
        points: variants.flatMap((variant) => asymptoticPoints(variant, curves)),
      } as const);
  const document: Prediction = { version: 1, model, notes: [...notes], ...curve };
  await writeCurveFiles(document, options, sourceFinder(curves));
  return toPlain(document);
}
