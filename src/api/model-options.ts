import type { Value, Values } from './options.js';

/** What is not given comes from the file `model`, and then from the paper's Figure 1. */
export interface ModelOptions {
  /** f: an expression in `z`, a named kernel, or a list of μ_k. */
  readonly kernel?: Values;
  /** g: an expression in `x`, a named teacher, or a list of α_k. */
  readonly teacher?: Values;
  /** The ridge, not scaled by n. Default 1e-4. */
  readonly lambda?: Values;
  /** The noise's standard deviation. Default 0.5. */
  readonly sigma?: Value;
  /** K. Default 1. */
  readonly phase?: Values;
  /** n/(d^K/K!). Default 1. */
  readonly delta?: Values;
  readonly dim?: Value;
  /** n. It takes the place of `delta`. */
  readonly samples?: Values;
  /** How many points a range such as `0.01..100` has. Default 25. */
  readonly points?: Value;
  /** The path of a YAML or JSON file with these keys. */
  readonly model?: string;
}

export const MODEL_KEYS = [
  'kernel',
  'teacher',
  'lambda',
  'sigma',
  'phase',
  'delta',
  'dim',
  'samples',
  'points',
  'model',
] as const satisfies readonly (keyof ModelOptions)[];
export type ModelKey = (typeof MODEL_KEYS)[number];
