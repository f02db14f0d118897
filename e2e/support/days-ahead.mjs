// Preloaded into a server under test, to put its clock `DAYS_AHEAD` days forward.
const shift = Number(process.env.DAYS_AHEAD) * 86_400_000;
const now = Date.now;
Date.now = () => now() + shift;
globalThis.Date = new Proxy(Date, {
  construct: (target, given, subclass) => Reflect.construct(target, given.length > 0 ? given : [Date.now()], subclass),
});
