// What `verify`, `audit` and `fuzz` share.

import { join } from 'shlex';
import { type Claim, type Effort, EFFORTS } from '../check/claim.js';
import type { Report } from '../check/report.js';
import { runClaims } from '../check/runner.js';
import { type Status, STATUSES } from '../check/verdict.js';
import type { Model } from '../model/types.js';
import { toJson } from '../report/json.js';
import { readChoice, splitList } from './options.js';
import { type Host, inSession, SESSION_KEYS, type SessionOptions } from './session.js';

export interface CheckOptions extends SessionOptions {
  /** Default `standard`. */
  readonly effort?: Effort;
  /** Statuses that make the command exit with 1, as `refuted` does. */
  readonly failOn?: string | readonly Status[];
}

export const CHECK_KEYS = [...SESSION_KEYS, 'effort', 'failOn'] as const;

export function readFailOn(given: CheckOptions['failOn'] = []): Status[] {
  return splitList('fail-on', given).map((status) => readChoice('fail-on', status, STATUSES));
}

export const readEffort = (given: unknown = 'standard'): Effort => readChoice('effort', given, EFFORTS);

/** A command line for a POSIX shell, in which every word stays one word of text. */
export const commandLine = (...words: readonly (string | number)[]): string =>
  join(['krrcheck', ...words.map(String)]);

/** The flags that give these values, leaving out those that are not set. */
export function flagsFor(values: object): string[] {
  return Object.entries(values).flatMap(([name, value]) =>
    value === undefined ? [] : [`--${name}`, String(value)],
  );
}

export interface Job {
  readonly command: Report['command'];
  readonly claims: readonly Claim[];
  /** The words after the command that select this claim and its inputs. The seed and effort are added. */
  readonly replay: (claim: Claim) => readonly string[];
  /** True for the catalogue's claims, which workers know by id. */
  readonly inWorkers?: boolean;
  /** The model that the claims are given, if any. */
  readonly model?: Model;
  readonly notes?: readonly string[];
}

/** Runs a job's claims, and gives the report as `--json` prints it. */
export async function check(job: Job, options: CheckOptions, host: Host): Promise<Report> {
  const { command, claims, model, inWorkers = false, notes = [] } = job;
  const effort = readEffort(options.effort);
  readFailOn(options.failOn);
  return inSession(options, host, async (session) => {
    const { seed, backend, signal } = session;
    const flags = flagsFor({ seed, effort, backend: backend === 'auto' ? undefined : backend });
    const replay = (claim: Claim): string => commandLine(command, ...job.replay(claim), ...flags);
    const results = await runClaims(claims, { ...session, effort, model, inWorkers, replay });
    const report: Report = {
      version: 1,
      command,
      seed,
      effort,
      model,
      partial: signal.aborted || undefined,
      notes,
      results,
    };
    return JSON.parse(toJson(report)) as Report;
  });
}
