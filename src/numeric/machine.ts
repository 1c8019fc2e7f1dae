import { readFileSync } from 'node:fs';
import { availableParallelism, freemem } from 'node:os';

function readIfPresent(path: string): string {
  try {
    return readFileSync(path, 'utf8');
  } catch {
    return '';
  }
}

/** The cores there are, within a container's CPU quota, which Node 20 does not see. */
export function usableCores(cgroup = '/sys/fs/cgroup'): number {
  const version1 = (name: string): string => readIfPresent(`${cgroup}/cpu/cpu.cfs_${name}_us`);
  const limit = readIfPresent(`${cgroup}/cpu.max`) || `${version1('quota')} ${version1('period')}`;
  const [quota, period] = limit.trim().split(/\s+/).map(Number);
  return Math.min(availableParallelism(), quota > 0 ? Math.ceil(quota / period) : Infinity);
}

let memory: number | undefined;

/** Bytes, within a container's limit. Measured once, so that our own buffers do not count against us later. */
export function usableMemory(): number {
  return (memory ??= Math.min(freemem(), process.constrainedMemory() || Infinity));
}
