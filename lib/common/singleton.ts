const store = globalThis as unknown as Record<symbol, unknown>;

/** One value for the whole process. Next loads a module more than once, so module state is not enough. */
export function singleton<T>(name: string, create: () => T): T {
  const key = Symbol.for(`skillgauge.${name}`);
  store[key] ??= create();
  return store[key] as T;
}
