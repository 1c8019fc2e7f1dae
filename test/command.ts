import { spawn, spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import { split } from 'shlex';

export const COMMAND = resolve('dist/bin/krrcheck.js');

const wordsOf = (line: string | string[]) =>
  Array.isArray(line) ? line : split(line.replace(/^krrcheck /, ''));
const env = { ...process.env, GITHUB_ACTIONS: '' };

/** Runs the built command, given as its words or as a shell would split them. */
export function krrcheck(line: string | string[], options = {}) {
  const { status, stdout, stderr } = spawnSync('node', [COMMAND, ...wordsOf(line)], {
    encoding: 'utf8',
    env,
    ...options,
  });
  return {
    status,
    stdout,
    stderr,
    get json() {
      return JSON.parse(stdout);
    },
  };
}

/** Starts the command, for a test that has to signal it. */
export function started(line: string | string[]) {
  const child = spawn('node', [COMMAND, ...wordsOf(line)], { env });
  let stdout = '';
  child.stdout.on('data', (text) => (stdout += text));
  const ended = new Promise((done) => child.on('close', (status) => done({ status, stdout })));
  return { child, ended };
}
