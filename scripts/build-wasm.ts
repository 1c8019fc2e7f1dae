// Compiles the wasm backend's kernels, with and without fused multiply-add, unless they are up to date.
import { execFileSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';

const SOURCES = 'src/numeric/linear/assembly';
const FEATURES = { fused: 'simd,relaxed-simd', unfused: 'simd' };
/** 64 pages hold the kernels' scratch space. Warning 112 is about vectors in exports, which are all internal. */
const OPTIONS = '-O3 --runtime stub --noAssert --initialMemory 64 --disableWarning 112';

const modified = (path: string): number => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const inputs = ['scripts/build-wasm.ts', ...readdirSync(SOURCES).map((name) => join(SOURCES, name))];
const newest = Math.max(...inputs.map(modified));

for (const [build, features] of Object.entries(FEATURES)) {
  const output = `dist/wasm/${build}.wasm`;
  if (modified(output) > newest) continue;
  // In a process of its own: importing the compiler would bring its global types into the whole project.
  const compiler = createRequire(import.meta.url).resolve('assemblyscript/bin/asc.js');
  const command = [compiler, join(SOURCES, 'index.ts'), '--outFile', output, '--enable', features];
  execFileSync(process.execPath, [...command, ...OPTIONS.split(' ')], { stdio: 'inherit' });
}
