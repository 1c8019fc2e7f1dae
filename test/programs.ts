import { execFileSync, spawnSync } from 'node:child_process';
import type { TestContext } from 'vitest';

/** The path of the first of these programs on PATH. Without one the test is skipped, except in CI, where it fails. */
export function need({ skip }: TestContext, ...names: string[]) {
  for (const name of names) {
    const { status, stdout } = spawnSync('which', [name], { encoding: 'utf8' });
    if (status === 0) return stdout.trim();
  }
  if (process.env.CI)
    throw new Error(`${names[0]} is not on PATH, and CI must not skip the tests that need it`);
  return skip(`${names[0]} is not on PATH`);
}

/** What xmllint makes of an XPath expression. It throws on XML that is not well formed. */
export const xpath = (xml: string, expression: string) =>
  execFileSync('xmllint', ['--xpath', expression, '-'], { input: xml, encoding: 'utf8' }).replace(/\n$/, '');

/** A Python that has numpy: the one that PYTHON names, or the first on PATH. */
export function needNumpy({ skip }: TestContext) {
  const python = process.env.PYTHON ?? 'python3';
  if (spawnSync(python, ['-c', 'import numpy']).status === 0) return python;
  if (process.env.CI) throw new Error(`${python} has no numpy, and CI must not skip the tests that need it`);
  return skip(`${python} has no numpy`);
}
