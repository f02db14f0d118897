import { pick } from "@/lib/common/random";

type Random = () => number;

const TEXTS = [
  ...[
    "",
    " ",
    "\0",
    "\ud800",
    "\u202e",
    "İß",
    "🙂",
    "\r",
    "\n",
    "\t",
    "\\",
    '"',
    "'",
    "%",
    "/",
    "../..",
    "a/b/c",
    "a:b",
    ".",
  ],
  ...["__proto__", "constructor", "toString", "null", "NaN", "1e999", "-0", "0x10", "9".repeat(40), "x".repeat(9000)],
  ...["0000-00-00", "0001-01-01T00:00:00Z", "2026-02-30T25:61:61Z", "+275760-09-13T00:00:00Z"],
  ...["{", "[", "]", "}", ",", ";", "---\n", "```\n", "&a [*a]", "!!binary ", "<!--", "[a](", "$(", "<<E\n", "\\.\n"],
];
const NUMBERS = [0, -1, 0.5, 1e-320, 2 ** 15, 2 ** 31, 2 ** 53, 2 ** 63, 1e39, 1e308, -1e308];
const VALUES = [...TEXTS, ...NUMBERS, ...NUMBERS, null, null, true, false, [], [null], [[]], [{}], {}, { toString: 1 }];

const below = (random: Random, count: number) => Math.floor(random() * count);

function places(value: unknown): [object, string][] {
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([name, inner]) => [[value, name], ...places(inner)]);
}

/** Still JSON, so that it gets past the parser: values replaced, dropped, renamed or moved. */
export function mutateJson<T>(random: Random, seed: T): T {
  const copy = JSON.parse(JSON.stringify(seed));
  for (let edits = 1 + below(random, 3); edits > 0 && places(copy).length > 0; edits--) {
    const [parent, name] = pick(random, places(copy));
    const [otherParent, otherName] = pick(random, places(copy));
    const choice = random();
    if (choice < 0.7) parent[name] = structuredClone(pick(random, VALUES));
    else if (choice < 0.8) delete parent[name];
    else if (choice < 0.9) parent[name] = structuredClone(otherParent[otherName]);
    else if (!Array.isArray(parent))
      Object.defineProperty(parent, pick(random, TEXTS), {
        value: parent[name],
        enumerable: true,
        writable: true,
        configurable: true,
      });
  }
  return copy;
}

/** Bytes overwritten, inserted, repeated or cut off. */
export function mutateBytes(random: Random, seed: string | Uint8Array): Buffer {
  let bytes = Buffer.from(seed);
  for (let edits = 1 + below(random, 3); edits > 0; edits--) {
    const at = below(random, bytes.length);
    const [head, tail] = [bytes.subarray(0, at), bytes.subarray(at)];
    const choice = random();
    if (choice < 0.3) bytes[at] = pick(random, [0, 255, 128, below(random, 256)]);
    else if (choice < 0.7) bytes = Buffer.concat([head, Buffer.from(pick(random, TEXTS)), tail]);
    else if (choice < 0.8) bytes = Buffer.concat([head, tail.subarray(below(random, 40))]);
    else if (choice < 0.95)
      bytes = Buffer.concat([head, ...Array(below(random, 300)).fill(tail.subarray(0, 1 + below(random, 12))), tail]);
    else bytes = head;
  }
  return bytes;
}
