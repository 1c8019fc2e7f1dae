import { ERROR_NAMES } from '../model/types.js';
import type { Prediction, Simulations } from './documents.js';
import type { Plain } from './json.js';
import { figure, modelLines, type Paint, table } from './text.js';

const APPROXIMATION = 'an approximation (Bordelon, Canatar and Pehlevan), not a theorem of the paper';

export function predictionText({ theory, model, points }: Plain<Prediction>, paint: Paint): string {
  const isFinite = theory === 'finite';
  const rows = points.map((point) => Object.values(point).map((value: number | string) => figure(value)));
  const [header, ...body] = table([Object.keys(points[0]), ...rows], 'right');
  return [
    paint('bold', isFinite ? `Finite-d prediction: ${APPROXIMATION}` : 'Theorem 1'),
    ...modelLines(model, ['sigma', 'dim']),
    '',
    paint('dim', header),
    ...body,
  ].join('\n');
}

/** The mean to the digits that its standard error leaves. */
function estimateText(mean: number | string, stderr: number | string): string {
  const digits = Math.floor(Math.log10(Math.abs(Number(mean)))) - Math.floor(Math.log10(Number(stderr))) + 2;
  const shown = Number.isFinite(digits) ? Math.min(Math.max(digits, 2), 10) : 6;
  return `${figure(mean, shown)} ± ${figure(stderr, 2)}`;
}

export function simulationText(document: Plain<Simulations>, paint: Paint): string {
  const { model, seed, backend, estimator, partial, points } = document;
  const rows = points.flatMap((point) => [
    [
      ...[point.lambda, point.samples, point.trials].map((value) => figure(value)),
      'simulated',
      ...ERROR_NAMES.map((name) => estimateText(point[name].mean, point[name].stderr)),
    ],
    ['', '', '', 'predicted', ...ERROR_NAMES.map((name) => figure(point.predicted?.[name] ?? '-'))].map(
      (cell) => paint('dim', cell),
    ),
  ]);
  const [header, ...body] = table([['lambda', 'samples', 'trials', '', ...ERROR_NAMES], ...rows]);
  return [
    paint('bold', `Simulation: ${estimator} estimator, ${backend} backend, seed ${seed}`),
    ...modelLines(model, ['sigma', 'dim']),
    '',
    paint('dim', header),
    ...body,
    '',
    paint('dim', `± is one standard error. The finite-d prediction is ${APPROXIMATION}.`),
    ...(partial
      ? [paint('yellow', 'Partial: interrupted, so only the trials that had finished are shown.')]
      : []),
  ].join('\n');
}
