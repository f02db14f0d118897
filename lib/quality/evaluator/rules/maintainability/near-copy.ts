import { at, type Rule } from "../../rule";

const SHINGLE = 6;
const LEAST_WORDS = 30;
const MOST_REMEMBERED = 3_000_000;

export const nearCopy: Rule = {
  id: "near-copy",
  dimension: "maintainability",
  summary: "A section, paragraph or file repeats another in the skill almost word for word.",
  fix: "Keep one copy and point to it.",
  weight: 250,
  *check({ texts, notInspected }) {
    const firstSeen = new Map<number, string>();
    for (const { path, text, language } of texts.toSorted(
      (a, b) => Number(b.path === "SKILL.md") - Number(a.path === "SKILL.md"),
    )) {
      if (["json", "csv", "xsd", "xml", "svg"].includes(language) || /licen[cs]e|OFL/i.test(path)) continue;
      if (firstSeen.size > MOST_REMEMBERED) {
        notInspected.push({ file: path, reason: "It was not compared for near-copies." });
        continue;
      }
      for (const { line, content, code } of path === "SKILL.md"
        ? stretches(text)
        : [{ line: 1, content: text, code: false }]) {
        const hashes = shingles(content);
        const earlier = hashes.map((hash) => firstSeen.get(hash)).filter((place) => place !== undefined);
        for (const hash of hashes)
          if (!firstSeen.has(hash)) firstSeen.set(hash, path === "SKILL.md" ? "an earlier part of SKILL.md" : path);
        if (hashes.length + SHINGLE < LEAST_WORDS || earlier.length < hashes.length * (code ? 0.95 : 0.7)) continue;
        const opening = content.trim().split("\n")[0]?.slice(0, 50).toWellFormed();
        const what = path === "SKILL.md" ? `The part that starts “${opening}”` : "This file";
        yield at({ file: path, line }, `${what} nearly repeats ${earlier[earlier.length >> 1]}.`);
      }
    }
  },
};

/** Runs of whole lines that end at a heading, or at a blank line once they are long enough to judge. */
function* stretches(text: string): Generator<{ line: number; content: string; code: boolean }> {
  let current = { line: 1, content: "", code: false };
  let fenced = false;
  for (const [index, line] of text.split("\n").entries()) {
    if (/^#{1,6} /.test(line) || (!line.trim() && current.content.length > 250)) {
      yield current;
      current = { line: index + 1 + Number(!line.trim()), content: "", code: fenced };
    }
    // Before-and-after examples differ only a little, on purpose.
    if (line.trimStart().startsWith("```")) {
      fenced = !fenced;
      current.code = true;
    }
    if (!/^#{1,6} /.test(line)) current.content += `${line}\n`;
  }
  yield current;
}

function shingles(text: string): number[] {
  const words = (text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).map((word) => {
    let hash = 0;
    for (let index = 0; index < word.length; index++) hash = Math.imul(hash ^ word.charCodeAt(index), 16777619);
    return hash;
  });
  const hashes: number[] = [];
  for (let start = 0; start + SHINGLE <= words.length; start++) {
    let hash = 0;
    for (let index = start; index < start + SHINGLE; index++)
      hash = Math.imul(hash ^ (words[index] ?? 0), 0x9e3779b1) ^ (hash >>> 15);
    hashes.push(hash >> 1);
  }
  return hashes;
}
