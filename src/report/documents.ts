// What `derive`, `predict` and `simulate` give.

import type { Errors, Model } from '../model/types.js';
import type { Asymptotic } from '../theory/asymptotic.js';
import type { Finite } from '../theory/finite.js';
import type { Worksheet } from '../theory/worksheet.js';

/** The model as it was understood. A list of one value is a plain number. */
export type ModelEcho = Pick<Model, 'kernel' | 'teacher' | 'sigma' | 'dim'> & {
  readonly lambda: number | readonly number[] | 'best';
  readonly phase: number | readonly number[];
  readonly delta: number | readonly number[];
  readonly samples?: number | readonly number[];
};

interface Document {
  readonly version: 1;
  readonly model: ModelEcho;
  /** Defaults that were used, and warnings. */
  readonly notes: readonly string[];
}

export interface Derivation extends Document, Worksheet {
  /** The worksheet as one `aligned` environment, if it was asked for. */
  readonly latex?: string;
}

export type AsymptoticPoint = Pick<Model, 'lambda' | 'phase' | 'delta'> & Asymptotic;
export type FinitePoint = { readonly lambda: number; readonly samples: number } & Finite;

export type Prediction = Document &
  (
    | { readonly theory: 'asymptotic'; readonly points: readonly AsymptoticPoint[] }
    | { readonly theory: 'finite'; readonly points: readonly FinitePoint[] }
  );

export interface SimulatedPoint extends Errors<{ readonly mean: number; readonly stderr: number }> {
  readonly lambda: number;
  readonly samples: number;
  readonly trials: number;
  /** The wall time of all the trials. */
  readonly seconds: number;
  /** The one that was used here, which `notes` explains if it is not the one asked for. */
  readonly estimator: 'averaged' | 'plain';
  /** The ridge that was used, where the one asked for leaves the problem numerically singular. */
  readonly raisedLambda?: number;
  /** Left out where the prediction is past its limits. */
  readonly predicted?: FinitePoint;
}

export interface Simulations extends Document {
  readonly seed: number;
  readonly backend: string;
  readonly estimator: 'averaged' | 'plain';
  /** Set when the run was interrupted. */
  readonly partial?: true;
  readonly points: readonly SimulatedPoint[];
}
