import { at, type Rule } from "../../rule";
import { ADVICE } from "../../score";
import { SHINGLE, shingles } from "../../shingles";

const LEAST_WORDS = 30;
const MOST_REMEMBERED = 3_000_000;

export const nearCopy: Rule = {
  id: "near-copy",
  dimension: "maintainability",
  summary:
    "A section, paragraph or file repeats another in the skill almost word for word. Code samples and files that differ a little are only advice.",
  fix: "Keep one copy and point to it.",
  weight: 250,
  *check({ document, texts, notInspected }) {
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
        // The body may say again what the description says: the two are read at different times.
        if (path === "SKILL.md" && line < document.bodyLine) continue;
        const hashes = shingles(content);
        const earlier = hashes.map((hash) => firstSeen.get(hash)).filter((place) => place !== undefined);
        for (const hash of hashes)
          if (!firstSeen.has(hash)) firstSeen.set(hash, path === "SKILL.md" ? "an earlier part of SKILL.md" : path);
        if (hashes.length + SHINGLE < LEAST_WORDS || earlier.length < hashes.length * (code ? 0.95 : 0.7)) continue;
        const opening = content.trim().split("\n")[0]?.slice(0, 50).toWellFormed();
        const what = path === "SKILL.md" ? `The part that starts “${opening}”` : "This file";
        // Code samples, and the files for several platforms, are often alike on purpose.
        const meant = code || (path !== "SKILL.md" && earlier.length < hashes.length * 0.97);
        yield at(
          { file: path, line },
          `${what} nearly repeats ${earlier[earlier.length >> 1]}.`,
          meant ? ADVICE : undefined,
        );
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
