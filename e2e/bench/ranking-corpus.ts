import { seededRandom } from "@/lib/common/random";
import type { Ratings } from "@/lib/core/quality/quality";
import type { OfflineSkill } from "@/lib/gate/snapshot/offline-snapshot";

const VOCABULARY = 60_000;
const SKILLS_PER_TOPIC = 50;
const TOPIC_WORDS = 40;

/** 0 to `size` - 1, the low numbers far more often: Zipf's law, less its head, which the stop words are. */
export function skewed(random: () => number, size: number, head = 20): number {
  return Math.floor(head * (1 + size / head) ** random() - head);
}

const WORDS = Array.from({ length: VOCABULARY }, (_, rank) =>
  [...(rank + 20).toString(20)]
    .map(
      (digit) => "ba de fi go ku la me ni po ru ta ve zo ka bo du fa gi lo mu".split(" ")[Number.parseInt(digit, 20)],
    )
    .join(""),
);

/** Half of a text's words come from the whole language, and half from its topic. */
function text(random: () => number, topic: number, length: number): string {
  const topical = (): number =>
    skewed(seededRandom(topic * TOPIC_WORDS + skewed(random, TOPIC_WORDS, 4)), VOCABULARY, 300);
  return Array.from({ length }, () => WORDS[random() < 0.5 ? skewed(random, VOCABULARY) : topical()]).join(" ");
}

export function generatedSkill(number: number, skills: number): OfflineSkill & { ratings: Ratings } {
  const random = seededRandom(-number - 1);
  const topic = skewed(random, skills / SKILLS_PER_TOPIC, 200);
  const rating = (): number => Math.round(1000 - 700 * random() ** 2);
  const name = text(random, topic, 3).replaceAll(" ", "-");
  return {
    id: `owner-${number}/${name}`,
    name,
    description: text(random, topic, 24),
    syntheticQueries: [],
    topics: [],
    body: text(random, topic, 200),
    ratings: {
      safety: random() < 0.01 ? 0 : rating(),
      completeness: rating(),
      executability: rating(),
      maintainability: rating(),
      cost_awareness: rating(),
    },
  };
}

/** 4 to 14 words. Four in five draw on one skill's name and description; the rest are of a topic that none covers. */
export function generatedQuery(number: number, skills: number): string {
  const random = seededRandom(2 ** 30 + number);
  const length = 4 + Math.floor(random() * 11);
  if (random() < 0.2) return text(random, skills + skewed(random, 200), length);
  const { name, description } = generatedSkill(skewed(random, skills, 2000), skills);
  const own = [...name.split("-"), ...description.split(" ")];
  const word = (): string | undefined =>
    random() < 0.6 ? own[skewed(random, own.length, 8)] : WORDS[skewed(random, VOCABULARY)];
  return Array.from({ length }, word).join(" ");
}
