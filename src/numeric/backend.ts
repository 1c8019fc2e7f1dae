export const BACKENDS = ['auto', 'wasm', 'openblas', 'ml-matrix'] as const;
export type BackendChoice = (typeof BACKENDS)[number];
