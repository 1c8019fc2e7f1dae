import type { Host } from '../src/api/session.js';

export const host: Host = {
  // Loaded on demand, since `predict` and `derive` need none of it.
  catalogue: async () => (await import('../properties/index.js')).catalogue,
  workerFile: new URL('worker.js', import.meta.url),
};
