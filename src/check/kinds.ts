import fc from 'fast-check';
import { InputError } from '../errors.js';
import type { Model } from '../model/types.js';
import type { Claim, Decide, Heading, Method, Setting } from './claim.js';
import { type Check, refutation, type Runs, sampling } from './sampling.js';
import type { Outcome } from './verdict.js';

export const holds = ({ status }: Outcome): boolean => status === 'proved' || status === 'passed';
export const skip = (reason: string): Outcome => ({ status: 'skipped', cases: 0, reason });

/** A statement that cannot be checked, and why. */
export function unchecked({ reason, ...heading }: Heading & { readonly reason: string }): Claim {
  return { ...heading, method: 'none', decide: () => skip(reason) };
}

/** An erratum needs both halves on every run: the printed form refuted, and the corrected form holding. */
export function asErratum<Given extends Setting>(
  printed: Decide<Given>,
  corrected: Decide<Given>,
): Decide<Given> {
  return async (given) => {
    const [wrong, right] = [await printed(given), await corrected(given)];
    const cases = wrong.cases + right.cases;
    if (!holds(right)) return { ...right, cases, reason: `as corrected: ${right.reason ?? 'false too'}` };
    if (wrong.status !== 'refuted')
      return { status: 'inconclusive', cases, reason: 'the printed form was not refuted' };
    return {
      ...right,
      ...wrong,
      status: 'erratum',
      cases,
      details: { ...wrong.details, corrected: right.status },
    };
  };
}

interface ModelClaim extends Heading {
  readonly method: Method;
  readonly models: fc.Arbitrary<Model>;
  /** Throws an `InputError` for a model that the claim does not apply to. */
  readonly check: Check<Model>;
  readonly runs?: Runs;
}

/** A model that a claim does not apply to is skipped, with the cause as the reason. */
export async function whereItApplies(decide: () => Outcome | Promise<Outcome>): Promise<Outcome> {
  try {
    return await decide();
  } catch (error) {
    if (error instanceof InputError) return skip(error.message);
    throw error;
  }
}

/** A random model that a claim does not apply to is discarded. */
export function discarding(check: Check<Model>): Check<Model> {
  return async (model, setting) => {
    try {
      return await check(model, setting);
    } catch (error) {
      throw error instanceof InputError ? new fc.PreconditionFailure() : error;
    }
  };
}

/** A claim about every model: checked on the one that is given, or else on random ones. */
export function forModels({ models, check, runs, ...heading }: ModelClaim): Claim {
  const decide: Decide = (setting) => {
    const { model } = setting;
    if (!model) return sampling(models, discarding(check), runs)(setting);
    return whereItApplies(async () => {
      const mismatch = await check(model, setting);
      return mismatch ? refutation(model, mismatch, 1) : { status: 'passed', cases: 1 };
    });
  };
  return { ...heading, takesModel: true, decide };
}
