// Compiles the wasm backend's kernels, with and without fused multiply-add, unless they are up to date.
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

const SOURCES = 'src/numeric/linear/assembly';
const FEATURES = { fused: 'simd,relaxed-simd', unfused: 'simd' };
/** 4 MiB, which holds the kernels' scratch space. */
const PAGES = '64';

const modified = (path: string): number => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const inputs = ['scripts/build-wasm.ts', ...readdirSync(SOURCES).map((name) => join(SOURCES, name))];
const newest = Math.max(...inputs.map(modified));

for (const [build, features] of Object.entries(FEATURES)) {
  const output = `dist/wasm/${build}.wasm`;
  if (modified(output) > newest) continue;
  const { main } = await import('assemblyscript/asc');
  const options = ['-O3', '--runtime', 'stub', '--noAssert', '--initialMemory', PAGES, '--enable', features];
  const { error } = await main([join(SOURCES, 'index.ts'), '--outFile', output, ...options], {
    stderr: process.stderr,
  });
  if (error) throw error;
}
