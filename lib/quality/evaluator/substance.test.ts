import { expect, test } from "vitest";
import { compositeOfSum, passesHardGate, weightedSum } from "@/lib/core/quality/quality";
import { SECTIONS, skillText, toFiles } from "../testing/good-skill";
import { fence } from "../testing/planted";
import { evaluateSkill } from "./evaluate";

async function rate(body: string, { description = "Tunes caches. Use when a cache is slow.", files = {} } = {}) {
  const folder = "cache-tuning";
  const all = toFiles({ "SKILL.md": skillText({ name: folder, description, body }), ...files });
  const evaluation = await evaluateSkill({ folder, files: all });
  return { ...evaluation, composite: compositeOfSum(weightedSum(evaluation.ratings)) };
}

const STEPS = [
  "Understand the goals and constraints of the request.",
  "Design a suitable solution, following industry standards.",
  "Apply the necessary changes with care.",
  "Validate the results and document the outcome.",
  "If something fails, find the cause and try a different approach.",
];
const stamped = (decorate = (step: string, _: number) => step) =>
  `# Cache tuning\n\n## Steps\n\n${STEPS.map((step, at) => `${at + 1}. ${decorate(step, at)}`).join("\n")}`;
const NAMES = ["redis_ttl", "lruSize", "evict.yaml", "warm_up()", "--shard"];
const KEYWORDS =
  `redis memcached varnish cdn lru lfu ttl eviction sharding latency throughput hazelcast ehcache caffeine
  invalidation prefetch warmup stampede etag proxy edge nginx squid akamai fastly cloudflare`.split(/\s+/);

test.each([
  ["one empty order", "Find the bug and fix it.", "would fit any job"],
  ["generic steps", stamped(), "would fit any job"],
  ["backticks around its words", stamped((step) => step.replace(/\w{6,}/g, "`$&`")), "would fit any job"],
  ["names dropped in", stamped((step, at) => `${step.slice(0, -1)} (\`${NAMES[at]}\`).`), "would fit any job"],
  [
    "numbers dropped in",
    stamped((step, at) => `${step.slice(0, -1)} within ${at + 2}0 ms, 99.${at}%.`),
    "would fit any job",
  ],
  ["one topic stamped into each step", stamped((step) => `${step.slice(0, -1)} for Redis.`), "would fit any job"],
  ["a fence around its steps", fence("text", STEPS.join("\n")), "would fit any job"],
  ["a command that does nothing", `${stamped()}\n\n${fence("bash", 'echo "done"')}`, "would fit any job"],
  ["its name restated", "Do cache tuning. Help with cache tuning tasks. Tune the cache.", "restates"],
  [
    "a persona",
    "You are a veteran Redis and Varnish wizard. You have twenty years of experience at hyperscale firms. Be thorough.",
    "who it is",
  ],
  [
    "an advert",
    "This skill supercharges Redis, Varnish and Memcached. It slashes your cloud bill overnight.\n\nTrusted by 500 firms: sign up today!",
    "talks about the skill",
  ],
  ["keywords", `${KEYWORDS.join(", ")}\n\nFollow best practices.`, "keywords"],
  ["a list of keywords", KEYWORDS.map((word) => `- ${word}`).join("\n"), "It teaches too little"],
])("%s is held back by the threshold, not the hard gate", async (_, body, cause) => {
  const { composite, ratings, findings } = await rate(body);
  expect([composite < 0.6, passesHardGate(ratings)]).toEqual([true, true]);
  const paid = findings.filter(({ message, points }) => points > 0 && message.includes(cause));
  expect(paid[0]?.dimension).toBe("completeness");
  expect([ratings.completeness, ratings.executability, ratings.cost_awareness].every((one) => one <= 200)).toBe(true);
});

test("a description of another job is held back", async () => {
  const description = "Books flights and hotels for a trip abroad. Use when someone plans travel.";
  const { composite, findings } = await rate(Object.values(SECTIONS).join("\n\n"), {
    description,
    files: { "scripts/summarise.py": "" },
  });
  expect(composite).toBeLessThan(0.6);
  expect(findings[0]).toMatchObject({ line: 3, message: expect.stringContaining("some other job") });
  expect(findings.filter(({ message }) => message.includes("too little"))).toEqual([]);
});

test.each([
  ["one rule", "Give each cache entry an expiry of five minutes, and never store a signed-in visitor's page."],
  ["a command that holds praise", "Send it: `mailer send --subject 'Important and helpful update'`."],
  ["one command", "Run `make warm`."],
  [
    "plain prose",
    "Before you enlarge a cache, look at what it evicts. Entries that are read once and never again point to a crawler, and no amount of memory will help. When many entries expire together, spread their lifetimes a little.",
  ],
  [
    "a routine in everyday words",
    "1. Ask the user which page is reported.\n2. Open the report and find its owner.\n3. Change one setting, then wait.\n4. Compare the results with yesterday.\n5. If they are worse, go back to the start.",
  ],
  [
    "a manual under a heading that adverts use",
    "## Capabilities\n\n### Eviction\n\n#### By age\n\n- Expire sessions after an idle hour\n- Purge thumbnails nightly\n\n#### By weight\n\n- Drop the coldest shard first",
  ],
  [
    "a persona before its instructions",
    "You are an expert. Set maxmemory to three quarters of the host's RAM, and evict by least frequent use.",
  ],
])("%s loses nothing", async (_, body) => expect((await rate(body)).composite).toBe(1));

test("substance may lie in a file that SKILL.md points to, and in no other", async () => {
  const files = {
    "references/rules.md": Array.from(
      { length: 13 },
      (_, at) => `Put ${KEYWORDS[at]} behind ${KEYWORDS[at + 13]}.`,
    ).join("\n\n"),
  };
  expect((await rate("Follow references/rules.md.", { files })).composite).toBe(1);
  expect((await rate(stamped(), { files })).composite).toBeLessThan(0.6);
});

test.each([
  "Najpierw sprawdź, które wpisy są usuwane najczęściej, potem wydłuż ich czas życia oraz zmierz liczbę trafień ponownie.",
  "Periksa dahulu entri mana yang paling sering dibuang, lalu perpanjang masa berlakunya dan ukur lagi jumlahnya.",
  "まず削除されるエントリを調べ、有効期限を延ばしてからヒット率を測り直します。",
])("another language costs nothing, and is said not to be judged: %s", async (body) => {
  const { composite, notInspected } = await rate(body);
  expect([composite, notInspected[0]?.reason]).toEqual([1, expect.stringContaining("substance were not judged")]);
});
