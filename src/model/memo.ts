/** Remembers the latest results by their arguments, so that a long fuzzing run holds a bounded amount. */
export function memo<Args extends readonly (string | number | undefined)[], T>(
  compute: (...args: Args) => T,
  size = 32,
): (...args: Args) => T {
  const known = new Map<string, T>();
  return (...args) => {
    const key = args.join();
    const value = known.has(key) ? (known.get(key) as T) : compute(...args);
    known.delete(key);
    known.set(key, value);
    if (known.size > size) known.delete(known.keys().next().value as string);
    return value;
  };
}
