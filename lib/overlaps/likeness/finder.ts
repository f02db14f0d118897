import { LEAST, OVERLAP_KINDS, type OverlapKind, phrasesOf, similarityOf, type Wording } from "./measure";
import { type Sketch, sketchOf } from "./sketch";

/** These two keep a family of thousands of copies from costing the square of its size. */
const BUCKET_SIZE = 32;
const MOST_PARTNERS = 20;
/** A bit for each wanted key. Most keys are in no bucket, and this spares them the slower map. */
const FILTER_WORDS = 1 << 20;

interface Member {
  id: number;
  terms: Int32Array;
}

export interface Pair {
  /** The lower id. */
  first: number;
  second: number;
  kind: OverlapKind;
  similarity: number;
}

/** Finds the overlaps of some skills as the sketches of all skills stream past, without comparing every pair. */
export class OverlapFinder {
  private readonly buckets = new Map<number, Member[] | null>();
  private readonly filter = new Int32Array(FILTER_WORDS);

  want(sketch: Sketch): void {
    for (const kind of OVERLAP_KINDS) {
      for (const key of sketch[kind]) {
        this.buckets.set(key, null);
        this.filter[key >>> 12] = (this.filter[key >>> 12] as number) | (1 << (key & 31));
      }
    }
  }

  /** Call it for every skill, once all the wanted ones are known. */
  see(id: number, sketch: Sketch): void {
    let member: Member | undefined;
    for (const kind of OVERLAP_KINDS) {
      for (const key of sketch[kind]) {
        if (!((this.filter[key >>> 12] as number) & (1 << (key & 31)))) continue;
        const bucket = this.buckets.get(key);
        if (bucket === undefined || bucket?.length === BUCKET_SIZE) continue;
        member ??= { id, terms: sketch.terms.slice() };
        if (bucket) bucket.push(member);
        else this.buckets.set(key, [member]);
      }
    }
  }

  private likeliest(id: number, keys: Int32Array): Member[] {
    const shared = new Map<Member, number>();
    for (const key of keys)
      for (const member of this.buckets.get(key) ?? [])
        if (member.id !== id) shared.set(member, (shared.get(member) ?? 0) + 1);
    return [...shared]
      .sort(([a, ofA], [b, ofB]) => ofB - ofA || a.id - b.id)
      .slice(0, MOST_PARTNERS)
      .map(([member]) => member);
  }

  /** The skills that may overlap a wanted one. A trigger's similarity is exact; `settle` decides what each pair is. */
  suspects(id: number, sketch: Sketch): Suspect[] {
    const suspect = (other: Member): Suspect => ({
      first: Math.min(id, other.id),
      second: Math.max(id, other.id),
      ofDescriptions: similarityOf(sketch.terms, other.terms),
    });
    const copies = this.likeliest(id, sketch.copy);
    const rivals = this.likeliest(id, sketch.trigger).filter((member) => !copies.includes(member));
    return [...copies.map(suspect), ...rivals.map(suspect).filter((pair) => pair.ofDescriptions >= LEAST.trigger)];
  }
}

export interface Suspect extends Pick<Pair, "first" | "second"> {
  ofDescriptions: number;
}

/** The suspects that do overlap, each once. A copy is not reported as a trigger too. */
export function settle(suspects: Suspect[], phrases: (id: number) => Int32Array): Pair[] {
  const distinct = new Map(suspects.map((suspect) => [`${suspect.first} ${suspect.second}`, suspect]));
  return [...distinct.values()].flatMap(({ first, second, ofDescriptions }): Pair[] => {
    const ofBodies = similarityOf(phrases(first), phrases(second));
    if (ofBodies >= LEAST.copy) return [{ first, second, kind: "copy", similarity: ofBodies }];
    return ofDescriptions >= LEAST.trigger ? [{ first, second, kind: "trigger", similarity: ofDescriptions }] : [];
  });
}

/** The overlaps among skills in memory, by their places, the closest first. */
export function overlapsAmong(wordings: Wording[]): Pair[] {
  const [finder, sketches] = [new OverlapFinder(), wordings.map(sketchOf)];
  for (const sketch of sketches) finder.want(sketch);
  for (const [id, sketch] of sketches.entries()) finder.see(id, sketch);
  const phrases = wordings.map(({ body }) => phrasesOf(body));
  return settle(
    sketches.flatMap((sketch, id) => finder.suspects(id, sketch)),
    (id) => phrases[id] as Int32Array,
  ).sort((a, b) => b.similarity - a.similarity || a.first - b.first || a.second - b.second);
}
