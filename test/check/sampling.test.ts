import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { atMost, equal, firstMismatch, sampling } from '../../src/check/sampling.js';
import { setting } from './claims.js';

test('equal is relative to the expected value, or to the scale', () => {
  expect(equal(-100, -101, 0.01)).toBeUndefined();
  expect(equal(100, 101.5, 0.01)).toEqual({ expected: 100, actual: 101.5 });
  expect(equal(0, 1e-20, 0.01)).toBeDefined();
  expect(equal(0, 1e-20, 0.01, 1)).toBeUndefined();
});

test('infinity equals only itself, and NaN is a fault', () => {
  expect(equal(Infinity, Infinity, 0.1)).toBeUndefined();
  expect(equal(Infinity, 1, 0.1)).toBeDefined();
  expect(() => equal(1, NaN, 0.1)).toThrow('NaN');
  expect(() => atMost(NaN, 1)).toThrow('NaN');
});

test('atMost includes the bound', () => {
  expect(atMost(2, 2)).toBeUndefined();
  expect(atMost(3, 2)).toEqual({ expected: 'at most 2', actual: 3 });
});

test('firstMismatch names the comparison', () => {
  const miss = { expected: 1, actual: 2 };
  expect(firstMismatch({ a: undefined })).toBeUndefined();
  expect(firstMismatch({ a: undefined, b: miss, c: miss })).toEqual({ ...miss, reason: 'fails at b' });
  expect(firstMismatch({ a: { ...miss, reason: 'odd' } }).reason).toBe('a: odd');
});

describe('sampling', () => {
  const numbers = fc.record({ x: fc.nat(1000) });

  test('tries more cases at more effort', async () => {
    const decide = sampling(numbers, () => undefined);
    expect(await decide(setting)).toEqual({ status: 'passed', cases: 20 });
    expect((await decide({ ...setting, effort: 'standard' })).cases).toBe(100);
  });

  test('shrinks a failure', async () => {
    expect(await sampling(numbers, ({ x }) => atMost(x, 41))(setting)).toMatchObject({
      status: 'refuted',
      counterexample: { inputs: { x: 42 }, expected: 'at most 41', actual: 42 },
    });
  });

  test('draws by the seed alone', async () => {
    const drawn = async (seed) => {
      const seen = [];
      await sampling(numbers, ({ x }) => void seen.push(x))({ ...setting, seed });
      return seen;
    };
    expect(await drawn(5)).toEqual(await drawn(5));
    expect(await drawn(5)).not.toEqual(await drawn(6));
  });

  test('never turns an exception into a verdict', async () => {
    let calls = 0;
    const broken = () => {
      throw new Error(`call ${++calls}`);
    };
    await expect(sampling(numbers, broken)(setting)).rejects.toThrow('call 1');
    expect(calls).toBe(1);
  });

  test('does not pass when every case is discarded', async () => {
    const reason = 'nearly every case was discarded';
    expect(await sampling(numbers, () => fc.pre(false))(setting)).toEqual({
      status: 'inconclusive',
      cases: 0,
      reason,
    });
  });
});
