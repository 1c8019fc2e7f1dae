// The points of the finite-d prediction. Theorem 1 needs none of this, so `predict` loads it on demand.

import { openData } from '../data/open.js';
import type { Task } from '../data/types.js';
import type { FinitePoint } from '../report/documents.js';
import { extrasOf, type Wanted } from '../theory/extras.js';
import { predictFinite } from '../theory/prediction.js';
import type { Curves } from './curves.js';
import { unlessOverflowing } from './overflow.js';
import { tasksOf } from './tasks.js';

/** Warnings join `notes`. */
export function finitePoint(task: Task, wanted: Wanted, notes: Set<string>): FinitePoint {
  const { warning, kappa, gamma, train, test, bias, variance } = predictFinite(task);
  const predicted = { kappa, gamma, train, test, bias, variance };
  if (warning) notes.add(warning);
  unlessOverflowing(predicted, kappa === 0 && gamma > 1 - 1e-12);
  return {
    lambda: task.lambda,
    samples: task.samples,
    ...{ kappa, gamma, train, test },
    ...(!openData(task).rows && { bias, variance }),
    ...extrasOf(task, predicted, wanted),
  };
}

export const finitePoints = ({ variants, wanted, notes }: Curves): FinitePoint[] =>
  variants.flatMap(({ grid, source, varied }) =>
    (source ? tasksOf(grid, source) : []).map((task) => ({ ...varied, ...finitePoint(task, wanted, notes) })),
  );
