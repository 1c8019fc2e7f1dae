// One interface for every kind of data. The prediction needs a list of eigenspaces, and the simulator an estimator.

import type { Curve, Estimator } from '../numeric/krr/trial.js';

/** Inputs uniform on the sphere or the hypercube, a kernel of their cosine, and a teacher along a random direction. */
export interface DotProductSource {
  readonly data?: 'hypercube';
  readonly kernel: string;
  readonly teacher: string;
  readonly dim: number;
}

interface Repeated {
  /** Each mode stands this many times, and its copies divide its energy. */
  readonly copies?: number;
}

/** Gaussian features, with the eigenvalue and the teacher's energy of mode i as formulas. */
export interface FormulaSource extends Repeated {
  readonly spectrum: string;
  readonly energy: string;
  /** Infinitely many if it is not set. */
  readonly modes?: number;
}

/** What was read from a file. Its arrays are shared between threads, and its digest stands for them. */
interface Stored {
  readonly file: string;
  readonly digest: string;
}

/** Gaussian features, by eigenspace, from the largest eigenvalue down. */
export interface TableSource extends Stored, Repeated {
  readonly eigenvalues: Float64Array;
  readonly energies: Float64Array;
  readonly multiplicities: Float64Array;
}

export const SCALES = ['unit', 'standard', 'none'] as const;
export type Scale = (typeof SCALES)[number];

export interface DataSetSource extends Stored {
  readonly labels: Float64Array;
  /** By rows: the features, already scaled, or without `features`, the kernel matrix. */
  readonly values: Float64Array;
  readonly features?: { readonly kernel: string; readonly scale: Scale };
  /** The eigenvalues of the kernel matrix, and the labels' squared coordinates. Only the prediction needs them. */
  readonly decomposition?: { readonly eigenvalues: Float64Array; readonly energies: Float64Array };
}

/** Data described so that it can be sent to a worker. */
export type Source = DotProductSource | FormulaSource | TableSource | DataSetSource;

/** One regression on any data. A `Problem` is one on the sphere. */
export type Task = Source & { readonly lambda: number; readonly sigma: number; readonly samples: number };

/** An infinite multiplicity lumps modes that act only as ridge and as noise. */
export interface Eigenspace {
  /** The eigenvalue times the multiplicity: μ_{k,d} on the sphere. */
  readonly mu: number;
  /** A fraction where it is a weight of quadrature over many modes. */
  readonly multiplicity: number;
  /** The teacher's energy in the whole eigenspace. */
  readonly alphaSquared: number;
  /** Bounds on the errors of those two, where they are more than rounded. */
  readonly errors?: { readonly mu: number; readonly alphaSquared: number };
}

export const ESTIMATORS = ['averaged', 'plain'] as const;
export type EstimatorName = (typeof ESTIMATORS)[number];

export interface Data {
  /** Completes "The matrix of …". */
  readonly describe: (samples: number) => string;
  /** The mean of the kernel between a point and itself. */
  readonly trace: () => number;
  /** Of the inputs, or 0 where there is no such number. */
  readonly dim: number;
  /** Whether a draw of fewer points is the start of a draw of more. */
  readonly isNested: boolean;
  /** The rows of a data set, which are drawn without replacement. Other data has no end. */
  readonly rows?: number;
  /** How many eigenspaces the error can be split among. */
  readonly modeCount: number;
  /** At least the first `order` + 1 as they are, where there are so many, and enough others for this many samples. */
  readonly eigenspaces: (samples: number, order: number) => Eigenspace[];
  /** Where a higher `order` lumps less: the least multiplicity among those that are lumped. */
  readonly nextMultiplicity?: (order: number) => number;
  /** Whether some eigenvalues may have been too small for a double, and so count as 0. */
  readonly underflows?: () => boolean;
  /** The doubles that a trial needs: in the backend, and outside it. Allocates nothing. */
  readonly space: (estimator: EstimatorName, curve: Curve) => { backend: number; held: number };
  readonly estimator: (estimator: EstimatorName, curve: Curve) => Estimator;
}
