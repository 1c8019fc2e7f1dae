// The cells are numbers and our own words, never a user's text, so none needs quoting and no spreadsheet can run one.

import { ERROR_NAMES } from '../model/types.js';
import type { Prediction, Simulations } from './documents.js';

type Cell = number | 'averaged' | 'plain' | undefined;
type Table = [header: string[], ...rows: Cell[][]];

const predictions = ({ points }: Prediction): Table => [
  Object.keys(points[0]),
  ...points.map((point) => Object.values(point) as number[]),
];

function simulations({ points }: Simulations): Table {
  const own = ['lambda', 'samples', 'trials', 'estimator'] as const;
  return [
    [...own, ...ERROR_NAMES.flatMap((name) => [name, `${name}_stderr`, `${name}_predicted`])],
    ...points.map((point) => [
      ...own.map((key) => point[key]),
      ...ERROR_NAMES.flatMap((name) => [point[name].mean, point[name].stderr, point.predicted?.[name]]),
    ]),
  ];
}

export function csv(document: Prediction | Simulations): string {
  const table = 'seed' in document ? simulations(document) : predictions(document);
  return table.map((row) => `${row.join(',')}\n`).join('');
}
