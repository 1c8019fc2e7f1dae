import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import * as library from '../dist/bin/index.js';
import type { Case, Result } from '../scripts/soundness/case.js';
import { judge } from '../scripts/soundness/evaluator/judge.js';
import { spectrum } from '../scripts/soundness/evaluator/theory.js';
import { FAMILIES, generate, RELEASED } from '../scripts/soundness/generate.js';
import { checkConstruction, recheck } from '../scripts/soundness/recheck.js';
import { describe as show, lostProofs } from '../scripts/soundness/summary.js';
import { isWrong, type Trial, tryCase } from '../scripts/soundness/trial.js';

const SEED = 0;
const range = (count: number) => Array.from({ length: count }, (_, index) => index);

describe('the generators', () => {
  const cases = range(10_000).map((index) => generate(SEED, index));

  it('reach every family, with more than one statement', () => {
    for (const { name } of FAMILIES) {
      const own = cases.filter(({ family }) => family === name);
      expect(new Set(own.map(({ claim, assume }) => `${claim} ${assume}`)).size, name).toBeGreaterThan(1);
    }
  });

  it('cross each feature with true and with false statements', () => {
    for (const truth of ['true', 'false']) {
      const own = cases.filter((each) => each.truth === truth);
      for (const key of ['assume', 'limit', 'let', 'map', 'written', 'options', 'symbol', 'solve'] as const) {
        expect(
          own.some((each) => each[key]),
          `${truth} ${key}`,
        ).toBe(true);
      }
      for (const name of ['at', 'diff', 'abs', 'sign', 'min', 'max', 'log', 'sum']) {
        expect(
          own.some(({ claim }) => claim.includes(`${name}(`)),
          `${truth} ${name}`,
        ).toBe(true);
      }
    }
  });

  it('keep the cases of the first release', () => {
    expect(generate(1, 0, RELEASED).claim).toBe('variance = 35*sigma^2/delta');
    expect(generate(1, 2, RELEASED).claim).toBe('sigma^2 != 0');
  });

  it('make a case from its seed and index alone', () => {
    expect(generate(SEED, 77)).toEqual(cases[77]);
    expect(generate(SEED + 1, 77).claim).not.toBe(cases[77].claim);
  });
});

describe('the second evaluator', () => {
  // With λ̃ = 1, μ = 4 and δ = 1/3, R = 1/4 solves (7): 4 = 1 + 4/(1 + 1/3).
  const point = {
    lambda: '1',
    kernel_tail: '0',
    lambda_tilde: 'lambda + kernel_tail',
    mu: '4',
    delta: '1/3',
    alpha: '2',
    teacher_tail: '1',
    sigma: '1',
  };

  it.each([
    ['R = 1/4', 'holds'],
    ['theta = 16/3', 'holds'],
    ['variance = 3/13', 'holds'],
    ['bias = 4', 'holds'],
    ['test = 55/13', 'holds'],
    ['train = 5/4', 'holds'],
    ['diff(R, lambda) = -1/13', 'holds'],
    ['R = 1/4 + 1e-25', 'fails'],
    ['-mu^2 = -16', 'holds'],
    ['diff((mu - 4)*abs(mu - 4), mu) = 0', 'holds'],
    ['diff(abs(mu - 4), mu) = 0', 'outside'],
    ['at(lambda, kernel_tail=2, lambda_tilde=1) < 0', 'outside'],
    ['1/(mu - 4) > 0', 'outside'],
  ])('finds that %s %s', (claim, finding) => expect(judge({ claim }, point)).toBe(finding));

  // κ = 1 solves 1 = 1/10 + 2·(1/2)/2 + 2/5, and γ = 2·(2/16 + 4/25).
  it.each(['kappa = 1', 'gamma = 57/100', 'diff(kappa, lambda) = 100/43', 'sum(1) = 3', 'bias = 150/43'])(
    'finds that %s on a spectrum',
    (claim) => {
      const at = {
        n: '2',
        lambda: '1/10',
        sigma: '1',
        ...spectrum({ eta: ['1/2', '2'], v: [1, 5], multiplicity: [2, 1] }),
      };
      expect(judge({ theory: 'spectral', claim }, at)).toBe('holds');
    },
  );

  it.each([
    ['x > 0: x^2 = a', 'x = sqrt(2)', 'holds'],
    ['x > 0: x^2 = a', 'x = sqrt(2) + 1e-25', 'fails'],
    ['x < 0: x^3 = -4*a', 'diff(x, a) = -1/3', 'holds'],
    ['0 < x < 1: x^2 = a', 'x > 0', 'outside'],
    ['x(z) > 0: x^2 = z', "x'(2*a) = 1/4", 'holds'],
  ])('finds with %s that %s %s', (solve, claim, finding) => {
    expect(judge({ theory: 'none', symbol: ['a > 0'], solve: [solve], claim }, { a: '2' })).toBe(finding);
  });

  it('imports nothing of the checker', () => {
    for (const file of readdirSync('scripts/soundness/evaluator')) {
      expect(readFileSync(`scripts/soundness/evaluator/${file}`, 'utf8')).not.toMatch(/from '\.\./);
    }
  });
});

describe('the check of a report', () => {
  const given: Case = {
    seed: SEED,
    index: 0,
    family: 'planted',
    claim: 'abs(delta - 2) = delta - 2',
    assume: ['delta > 1/10'],
    truth: 'false',
  };
  const refuted = (delta: number, more: Partial<Result> = {}): Result => ({
    status: 'refuted',
    counterexample: { inputs: { delta }, expected: 0, actual: 0 },
    ...more,
  });
  const kinds = (result: Result, changes: Partial<Case> = {}) =>
    recheck({ ...given, ...changes }, result).map(({ kind }) => kind);

  it('accepts one that is right', () => {
    const notes = ['It holds for delta > 2 (proved), and fails for delta < 2.'];
    expect(kinds(refuted(1, { suggestion: 'abs(delta - 2) = max(delta - 2, 2 - delta)', notes }))).toEqual(
      [],
    );
  });

  it.each([
    ['the claim holds', 3],
    ['the assumption fails', 0.01],
    ['delta is negative', -1],
  ])('catches a counterexample where %s', (_, delta) => {
    expect(kinds(refuted(delta), delta < 0 ? { assume: [] } : {})).toEqual(['counterexample']);
  });

  it.each(['abs(delta - 2) = 2 - delta', 'abs(mu + 2) = mu + 2'])('catches the fix %s', (suggestion) => {
    expect(kinds(refuted(1, { suggestion }))).toEqual(['fix']);
  });

  it.each([
    'It holds for delta < 1 (on every case tried), and fails for delta > 1.',
    'It holds for delta < 1 (proved), and fails at some delta > 1.',
    'It holds for delta > 2 and for delta < 2 (proved), and fails at delta = 2.',
    'It is proved if you assume sigma > 0.',
    'It is proved in the limit lambda_tilde -> 0.',
  ])('catches the note "%s"', (note) => expect(kinds(refuted(1, { notes: [note] }))).toEqual(['note']));

  it('shows a note that it cannot read, or cannot confirm', () => {
    expect(kinds(refuted(1, { notes: ['It holds whenever delta is large.'] }))).toEqual(['unread']);
    const some = 'It holds for delta > 2 (proved), and fails at some delta < 2.';
    expect(kinds(refuted(1, { notes: [some] }))).toEqual([]);
    const whole = 'It holds for delta > 3 (proved), and fails for delta < 3.';
    expect(kinds(refuted(1, { notes: [whole] }))).toEqual(['unchecked']);
  });

  const at = (inputs: object, more = {}): Result => ({
    status: 'refuted',
    counterexample: { inputs: { ...inputs }, expected: 0, actual: 0, ...more },
  });

  it('follows a path', () => {
    const on = (path: object, changes: Partial<Case>) => kinds(at({}, { path }), { assume: [], ...changes });
    expect(on({ delta: '1/t' }, { claim: 'delta < 5' })).toEqual([]);
    expect(on({ delta: 't' }, { claim: 'delta < 5' })).toEqual(['counterexample']);
    const tied = { claim: 'sigma*delta = 0', limit: 'delta -> inf', assume: ['sigma <= 1/delta'] };
    expect(on({ delta: '1/t', sigma: 't/2' }, tied)).toEqual([]);
    expect(on({ delta: '1/t', sigma: 't^2' }, tied)).toEqual(['counterexample']);
    expect(on({ delta: '1/t', sigma: '2*t' }, tied)).toEqual(['counterexample']);
    expect(on({ delta: '1 + t', sigma: '1/2' }, tied)).toEqual(['counterexample']);
  });

  it('holds a root to its equation and its range', () => {
    const own = {
      theory: 'none',
      symbol: ['a'],
      solve: ['x > 0: x^2 = a'],
      claim: 'x = a',
      assume: [],
    } as const;
    expect(kinds(at({ a: 4, x: 2 }), own)).toEqual([]);
    expect(kinds(at({ a: 4, x: 3 }), own)).toEqual(['counterexample']);
    expect(kinds(at({ a: 4, x: -2 }), own)).toEqual(['counterexample']);
    expect(kinds({ ...at({ a: 4, x: 2 }), suggestion: 'x = a/2' }, own)).toEqual(['fix']);
    const rootless = (a: number) => [
      `Left out: any point where x has no root in its range, such as a = ${a}.`,
    ];
    expect(kinds({ ...at({ a: 4, x: 2 }), notes: rootless(-1) }, own)).toEqual([]);
    expect(kinds({ ...at({ a: 4, x: 2 }), notes: rootless(1) }, own)).toEqual(['note']);
  });

  it('holds a spectrum to its range, its multiplicities and its sides', () => {
    const own = {
      theory: 'none',
      symbol: ['s[i] > 0'],
      claim: 'sum(s[i])^2 = sum(s[i]^2)',
      assume: [],
    } as const;
    const sides = (expected: string) => ({ exact: { inputs: { s: '[1, 2]' }, expected, actual: '5' } });
    expect(kinds(at({ s: [3], multiplicity: [2] }), own)).toEqual([]);
    expect(kinds(at({ s: [3] }), own)).toEqual(['counterexample']);
    expect(kinds(at({ s: [3, -1] }), own)).toEqual(['counterexample']);
    expect(kinds(at({ s: [1, 2] }, sides('9')), own)).toEqual([]);
    expect(kinds(at({ s: [1, 2] }, sides('8')), own)).toEqual(['counterexample']);
    expect(kinds({ status: 'inconclusive' }, { ...own, mustRefute: true })).toEqual(['verdict']);
  });

  it('catches a wrong verdict, and allows a pass only where failure is rare', () => {
    expect(kinds({ status: 'proved' })).toEqual(['verdict']);
    expect(kinds({ status: 'passed' })).toEqual(['verdict']);
    expect(kinds({ status: 'passed' }, { claim: 'delta != 2' })).toEqual([]);
    expect(kinds(refuted(1), { claim: 'delta > 0', truth: 'true' })).toContain('verdict');
  });

  it('catches a generator that is mistaken about its statement', () => {
    expect(checkConstruction({ ...given, claim: 'delta < 0', truth: 'true' })).toHaveLength(1);
    expect(checkConstruction({ ...given, claim: 'delta > 0' })).toHaveLength(1);
  });

  it('names a proof that is lost', () => {
    const before = { command: 'a', truth: 'true', status: 'proved' } as Trial;
    const after = { ...before, status: 'passed' } as const;
    expect(lostProofs([before, after], [before])).toEqual([after]);
  });
});

describe('audit', () => {
  it.each(FAMILIES)('gives no wrong verdict on $name', async (family) => {
    const trials = [];
    // The evaluator is slower with roots and sums, so those families get fewer cases.
    const share = RELEASED.includes(family) ? 2 : 0.75;
    for (const index of range(Math.max(1, Math.ceil(share * Math.sqrt(family.weight)) - 1))) {
      trials.push(await tryCase(generate(SEED, index, [family]), library));
    }
    expect(trials.filter(isWrong).map(show)).toEqual([]);
    // A checker that decides nothing is never wrong.
    if (family.weight >= 50) {
      expect(trials.filter(({ status }) => status === 'proved').length).toBeGreaterThan(trials.length / 4);
    }
  });
});
