import type { Claim, Context } from '../../check/claim.js';
import { whereItApplies } from '../../check/kinds.js';
import type { Outcome } from '../../check/verdict.js';
import { InputError, NotApplicable } from '../../errors.js';
import { suggest } from '../../expression/source.js';
import { stream } from '../../numeric/random.js';
import { stated } from './clashes.js';
import { Domain, POSITIVE, usual, usualRange, within } from './domain.js';
import { unlessOurs, withFaults } from './faults.js';
import type { Fixed, Job } from './job.js';
import { asymptotic } from './jobs/asymptotic.js';
import { curve } from './jobs/curve.js';
import { finite } from './jobs/finite.js';
import { fit } from './jobs/fit.js';
import { spectrum } from './jobs/spectrum.js';
import { type Callee, Program } from './program.js';

const JOBS = { asymptotic, spectrum, finite, curve, fit } satisfies Record<string, Job>;
export type JobName = keyof typeof JOBS;
export const JOB_NAMES = Object.keys(JOBS) as JobName[];

export interface ProgramOptions {
  /** A shell command, or a function. */
  readonly exec: string | Callee;
  readonly job: JobName;
  readonly range?: 'usual' | 'full';
  /** The names of those in which the program differs from the paper. */
  readonly conventions?: readonly string[];
  /** The fields that every reply must have. */
  readonly required?: readonly string[];
  /** The relative error that refutes. */
  readonly tolerance?: number;
  readonly assume?: readonly string[];
  /** Seconds for each reply. */
  readonly timeout?: number;
  /** The part of the run's model that the user set. The rest is swept. Without it, the model is asked about alone. */
  readonly fixed?: Fixed;
}

/** A fuzzer would otherwise wait out the timeout for every case, and for every step of shrinking. */
const MOST_HANGS = 2;

function checkFields(required: readonly string[], fields: readonly string[]): void {
  const unknown = required.find((field) => !fields.includes(field));
  if (unknown === undefined) return;
  throw new InputError(
    `require: this job has no field "${unknown}"${suggest(unknown, fields)}\nIt has: ${fields.join(', ')}.`,
  );
}

const zeroNote = (name: string): string =>
  `${name} = 0 was sent as ${POSITIVE.range[0]}. To send 0 itself, assume '${name} = 0'.`;

/** The user did not choose a fuzzer's model, so it must not take a program out of the usual range. */
function requireUsual(domain: Domain): void {
  const point = domain.draw(stream(0), 0) ?? {};
  const isUsual = ([name, value]: [string, number]): boolean =>
    domain.parameters[name].isChoice === true || within(value, usualRange(name));
  if (!Object.entries(point).every(isUsual)) throw new NotApplicable('the model is outside the usual range');
}

/**
 * A user's program as a claim. Once the program has ended properly after one model,
 * later models share one process, which lasts until the run's signal is aborted.
 */
export function programClaims({ exec, job: name, assume = [], ...options }: ProgramOptions): Claim[] {
  const job: Job = JOBS[name];
  const { tolerance = job.tolerance, timeout = job.timeout, conventions = [], required = [] } = options;
  const { fields } = job;
  checkFields(required, fields);
  const notes = stated(job.clashes, conventions).map(({ name, says }) => `Judged under ${name}: ${says}.`);
  const parameters = job.parametersIn?.(conventions) ?? job.parameters;
  const assumed = new Domain(options.range === 'usual' ? usual(parameters) : parameters, assume);
  let program: Program | undefined;
  let hasEndedProperly = false;
  let hangs = 0;

  async function direct(context: Context): Promise<Outcome> {
    const { signal, model } = context;
    if (hangs >= MOST_HANGS)
      return {
        status: 'inconclusive',
        cases: 0,
        reason: `not asked, since the program has hung ${hangs} times`,
      };
    if (program?.spec.signal !== signal) program = new Program({ exec, timeout, fields, required, signal });
    try {
      const fixed = options.fixed ?? model ?? {};
      const isRandomModel = fixed === model;
      const harness = { program, assumed, fixed, isRandomModel, tolerance, conventions, context };
      const outcome = await whereItApplies(async () => {
        const domain = assumed.pinnedAt(job.pins(fixed, assumed, isRandomModel));
        if (isRandomModel && options.range === 'usual') requireUsual(domain);
        const found = await job.audit({ ...harness, domain });
        return isRandomModel
          ? found
          : { ...found, notes: [...domain.zeros.map(zeroNote), ...(found.notes ?? [])] };
      });
      if (!(model && hasEndedProperly)) await program.finish();
      const faults = program.faults.splice(0);
      hasEndedProperly ||= faults.length === 0 && outcome.cases > 0;
      if (faults.some(({ kind }) => kind === 'hang')) hangs++;
      return unlessOurs(
        withFaults({ ...outcome, notes: [...notes, ...(outcome.notes ?? [])] }, faults, program),
      );
    } catch (error) {
      program.stop();
      throw error;
    }
  }

  const { subject, sources, statistical } = job;
  const heading = {
    id: `program.${name}`,
    title: `${typeof exec === 'string' ? exec : exec.name} computes ${subject}`,
    sources,
  };
  return [
    { ...heading, method: statistical ? 'simulation' : 'sampling', statistical, takesModel: true, direct },
  ];
}
