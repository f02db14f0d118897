import { compareCodePoints } from "@/lib/common/text";
import { wordsOf } from "@/lib/search/tokenize";

export interface CountedQuery {
  query: string;
  count: number;
}

export interface Topic {
  /** The words that its queries share most. */
  topic: string;
  count: number;
  queries: CountedQuery[];
}

interface Group {
  queries: CountedQuery[];
  /** The sum of its members' unit vectors, and that sum's squared length. */
  centre: Map<string, number>;
  squaredLength: number;
}

const SIMILAR = 0.3;
const LEADING_CHARS = 400;
const TOPIC_WORDS = 3;

/** One pass, commonest query first: each joins the group whose centre is nearest by cosine, or starts its own. */
export function clusterByTopic(queries: CountedQuery[], similar = SIMILAR): Topic[] {
  const sorted = queries.toSorted(byCount);
  const termSets = sorted.map(({ query }) => new Set(leadingWords(query).flatMap((word) => word.terms)));
  const having = new Map<string, number>();
  for (const terms of termSets) for (const term of terms) having.set(term, (having.get(term) ?? 0) + 1);
  // A word of one query says little about likeness, and nor does a word of a great many.
  const weightOf = (term: string): number => {
    const count = having.get(term) ?? 1;
    return (count === 1 ? 0.6 : 1) * Math.log(2 + Math.max(sorted.length, 30) / Math.max(count, 5));
  };
  const groups: Group[] = [];
  const groupsWith = new Map<string, Group[]>();
  sorted.forEach((query, at) => {
    const terms = [...(termSets[at] ?? [])];
    const length = Math.hypot(...terms.map(weightOf));
    const products = new Map<Group, number>();
    for (const term of terms) {
      for (const group of groupsWith.get(term) ?? []) {
        products.set(group, (products.get(group) ?? 0) + ((group.centre.get(term) ?? 0) * weightOf(term)) / length);
      }
    }
    const group: Group = nearest(products, similar) ?? { queries: [], centre: new Map(), squaredLength: 0 };
    if (group.queries.push(query) === 1) groups.push(group);
    group.squaredLength += 1 + 2 * (products.get(group) ?? 0);
    for (const term of terms) {
      if (!group.centre.has(term)) groupsWith.set(term, [...(groupsWith.get(term) ?? []), group]);
      group.centre.set(term, (group.centre.get(term) ?? 0) + weightOf(term) / length);
    }
  });
  return groups.map((group) => toTopic(group.queries)).sort((a, b) => b.count - a.count);
}

export function toTopic(queries: CountedQuery[]): Topic {
  const sorted = queries.toSorted(byCount);
  const words = new Map<string, { text: string; uses: number }>();
  for (const { query } of sorted) {
    for (const [term, text] of new Map(leadingWords(query).map((word) => [word.terms.join(), word.text]))) {
      words.set(term, { text: words.get(term)?.text ?? text.toLowerCase(), uses: (words.get(term)?.uses ?? 0) + 1 });
    }
  }
  const ranked = [...words.values()].sort((a, b) => b.uses - a.uses);
  const shared = ranked.filter((word) => word.uses * 2 > (ranked[0]?.uses ?? 0));
  const topic = shared.slice(0, sorted.length === 1 ? 2 * TOPIC_WORDS : TOPIC_WORDS).map((word) => word.text);
  const count = sorted.reduce((sum, query) => sum + query.count, 0);
  return { topic: topic.join(" ") || (sorted[0]?.query.slice(0, 40) ?? ""), count, queries: sorted };
}

export function byCount(a: CountedQuery, b: CountedQuery): number {
  return b.count - a.count || compareCodePoints(a.query, b.query);
}

function nearest(products: Map<Group, number>, similar: number): Group | undefined {
  let best: Group | undefined;
  let bar = similar;
  for (const [group, product] of products) {
    const cosine = product / Math.sqrt(group.squaredLength);
    if (cosine > bar) [best, bar] = [group, cosine];
  }
  return best;
}

function leadingWords(query: string): ReturnType<typeof wordsOf> {
  return wordsOf(query.slice(0, LEADING_CHARS)).filter((word) => !/^\d+$/.test(word.text));
}
