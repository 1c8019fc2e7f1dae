// Small claims and settings for the tests of the machinery.

export const setting = { seed: 1, effort: 'quick', part: 0, falseAlarm: 1e-3, backend: 'auto' } as const;

export const model = { kernel: '1 + z', teacher: 'x', lambda: 1, sigma: 1, phase: 1, delta: 1 };

export const claim = (id, decide, more = {}) => ({
  id,
  title: `About ${id}`,
  sources: [],
  method: 'sampling',
  decide,
  ...more,
});

export const result = (status, more = {}) => ({
  id: 'a',
  title: 'About a',
  sources: [],
  method: 'sampling',
  status,
  cases: 1,
  part: 0,
  ...more,
});

export const report = (results, more = {}) => ({
  version: 1,
  command: 'verify',
  seed: 0,
  effort: 'standard',
  notes: [],
  results,
  ...more,
});

export const run = (more = {}) => ({
  ...setting,
  pool: { size: 2 },
  inWorkers: false,
  signal: new AbortController().signal,
  replay: ({ id }) => `again ${id}`,
  ...more,
});
