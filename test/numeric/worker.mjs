// Tasks that behave well and badly, for the pool's tests.
import process from 'node:process';
import { setTimeout } from 'node:timers';
import { threadId } from 'node:worker_threads';

export const thread = () => threadId;
export const fail = () => {
  throw new RangeError('planted');
};
export const exit = () => process.exit(0);
export const crash = () => new Promise(() => setTimeout(fail));
export const spin = (started) => {
  for (;;) Atomics.store(started, 0, 1);
};
