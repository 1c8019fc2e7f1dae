import { availableParallelism } from 'node:os';
import { Piscina } from 'piscina';

export interface PoolOptions {
  /** The module whose named exports are the tasks. */
  readonly workerFile: URL;
  /** The default is the number of cores. */
  readonly workers?: number;
}

export interface Pool {
  readonly size: number;
  /** Rejects when the task throws, its worker dies or the signal is aborted. */
  run<Result>(task: string, input: unknown, signal?: AbortSignal): Promise<Result>;
  close(): Promise<void>;
}

/** No thread starts before the first task. */
export function createPool({ workerFile, workers = availableParallelism() }: PoolOptions): Pool {
  let threads: Piscina | undefined;
  return {
    size: workers,
    run<Result>(task: string, input: unknown, signal?: AbortSignal): Promise<Result> {
      threads ??= new Piscina({ filename: workerFile.href, minThreads: workers, maxThreads: workers });
      return threads.run(input, { name: task, signal }) as Promise<Result>;
    },
    close: async () => threads?.destroy(),
  };
}
