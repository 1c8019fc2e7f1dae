// Reads the sentences of a report's notes as statements that the evaluator can judge.

import type { Statement } from './evaluator/judge.js';
import { asRatio, splitRelation } from './evaluator/syntax.js';

export interface Reading {
  /** These hold everywhere. */
  readonly holding?: readonly Statement[];
  /** This holds at the counterexample. */
  readonly there?: Statement;
  /** The claim fails somewhere in this region: with `isWhole`, all along it for some values of the other parameters. */
  readonly failing?: { readonly condition: string; readonly isWhole: boolean };
  /** The claim fails for some parameters other than the model's. */
  readonly failsElsewhere?: boolean;
  /** A point, as the note gives it, at which there is no root. */
  readonly rootless?: string;
  /** It is about a symbol that the statement has given another meaning, which the evaluator cannot reach. */
  readonly isHidden?: boolean;
}

/** Notes on how the claim was read or tried, which assert nothing that the evaluator could judge. */
const REMARKS = [
  /^No proof was found, so this rests on the points tried\.$/,
  /^In the limit, these are held fixed: /,
  /^Left out: /,
  /^It sets a parameter outside its range at every point/,
  /^It says nothing of the points where an equation then has no root/,
  /^The derivative in .+ only says where it is taken\.$/,
  /^The counterexample gives .+, not yours\.$/,
  /^In the map for \w+, \w+ is our symbol/,
  /^On the other reading, with your meaning there too/,
  /^On the model with /,
  // The path itself is checked with the counterexample.
  /^It fails for every small enough t\. /,
];

/** What a note asserts, or `undefined` for a sentence that this test has not been taught. */
export function claimsIn(note: string, given: Statement): Reading | undefined {
  const match = (pattern: RegExp): (string | undefined)[] => pattern.exec(note)?.slice(1) ?? [];
  const assuming = (condition: string): Statement => ({
    ...given,
    assume: [...(given.assume ?? []), condition],
  });
  if (/, not yours\)|, in the symbols of /.test(note)) return { isHidden: true };

  const [sides, extent, region] = match(/^It holds for (.+?) \([^()]+\), and fails (for|at some|at) (.+)\.$/);
  if (sides && region) {
    const failing = { condition: region, isWhole: extent === 'for' };
    return { holding: sides.split(' and for ').map(assuming), failing };
  }
  const [condition] = match(/^It is proved if you assume (.+)\.$/);
  if (condition) return { holding: [assuming(condition)] };
  const [limit] = match(/^It is proved in the limit (.+)\.$/);
  if (limit) return { holding: [{ ...given, limit }] };
  const [other, claim] = match(/^It fails in the limit (.+) too, where (.+) is proved\.$/);
  if (claim) return { holding: [{ ...given, limit: other, claim }] };
  if (note.startsWith('It is false for other values of the parameters:')) return { failsElsewhere: true };
  const [rootless] = match(/^Left out: any point where .+ has no root in its range, such as (.+)\.$/);
  if (rootless) return { rootless };

  const [gap] = match(/^There, left minus right tends to (.+)\.$/);
  const [ratio] = match(
    /^(?:Here|Warning:) both sides tend to 0.*(?:their ratio|left over right) tends to (.+) \(proved\)\.$/,
  );
  if (gap ?? ratio ?? /^Warning: both sides tend to 0.*, so this says nothing/.test(note)) {
    const [left, , right] = splitRelation(asRatio(given.claim));
    if (gap) return { there: { ...given, claim: `${left} - (${right}) = ${gap}` } };
    const claims = [`${left} = 0`, `${right} = 0`, ...(ratio ? [`(${left})/(${right}) = ${ratio}`] : [])];
    return { holding: claims.map((each) => ({ ...given, claim: each })) };
  }
  return REMARKS.some((pattern) => pattern.test(note)) ? {} : undefined;
}
