import { stemmer } from "stemmer";
import { STOP_WORDS, withoutAccents } from "./stop-words";

const UNSPACED = String.raw`\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const ANY_WORD = new RegExp(
  String.raw`([${UNSPACED}]+)|(\p{sc=Hangul}+)|(?:(?![${UNSPACED}\p{sc=Hangul}])[\p{L}\p{N}\p{M}])+`,
  "gu",
);
const ASCII_WORD = /[A-Za-z0-9]+/g;
const CAMEL_JOINT = /(?<=[a-z]{2})(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})/;
const FOLDED: Record<string, string> = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i", ς: "σ" };
const LONGEST_WORD = 40;
const REMEMBERED_WORDS = 50_000;

const segmenter = new Intl.Segmenter("und", { granularity: "word" });
const remembered = new Map<string, string[]>();

export interface Word {
  /** As it was written, without accents. */
  text: string;
  terms: string[];
}

/** The search terms of a text, in order and with repeats: folded, stemmed, without stop words. */
export function tokenize(text: string): string[] {
  const terms: string[] = [];
  eachWord(text, (_, found) => terms.push(...found));
  return terms;
}

export function wordsOf(text: string): Word[] {
  const words: Word[] = [];
  eachWord(text, (word, terms) => terms.length > 0 && words.push({ text: word, terms }));
  return words;
}

function eachWord(text: string, visit: (word: string, terms: string[]) => void): void {
  const spelled = spellOutSigns(text);
  if (!/[^\t-~]/.test(spelled)) {
    for (const word of spelled.match(ASCII_WORD) ?? []) visit(word, termsOfWord(word));
    return;
  }
  for (const [word, unspaced, hangul] of withoutAccents(spelled).matchAll(ANY_WORD)) {
    if (unspaced) for (const piece of segment(unspaced)) visit(piece, termsOfUnspaced(piece));
    else visit(word, hangul ? pairs(word) : termsOfWord(word));
  }
}

/** C#, C++, .NET and A/B would lose their meaning with their punctuation. */
function spellOutSigns(text: string): string {
  return text
    .replace(/\b([cf])#/gi, "$1sharp ")
    .replace(/\bc\+\+/gi, "cpp ")
    .replace(/(?<![\w/.])\.net\b/gi, "dotnet")
    .replace(/(?<![\w/])([a-z])[/&]([a-z])(?![\w/])/gi, "$1$2");
}

function termsOfWord(word: string): string[] {
  if (word.length > LONGEST_WORD) return [];
  let terms = remembered.get(word);
  if (terms) return terms;
  // A copy, since a slice would keep the whole text that it came from alive.
  const copy = [...word].join("");
  const parts = copy.split(CAMEL_JOINT);
  terms = (parts.length > 1 ? [copy, ...parts] : parts)
    .map((part) => part.toLowerCase().replace(/[ßæœøłđıς]/g, (letter) => FOLDED[letter] ?? letter))
    .filter((part) => !STOP_WORDS.has(part) && (part.length > 1 || part === "r" || part === "c"))
    .map((part) => (/^[a-z]+$/.test(part) ? stem(part) : part));
  if (remembered.size >= REMEMBERED_WORDS) remembered.clear();
  remembered.set(copy, terms);
  return terms;
}

/** Porter's stemmer, after British spellings, and with the "-y" that it leaves on "deployment" but not on "deploy". */
function stem(word: string): string {
  const american = word
    .replace(/(?<=\w{3}[iy])s(?=(e|ed|es|ing|ation|ations|er)$)/, "z")
    .replace(/(?<=\w{3})our(?=s?$)/, "or");
  return stemmer(american).replace(/y$/, "i");
}

/** In short stretches, since the segmenter's time grows with the square of the length. */
function segment(run: string): string[] {
  return (run.match(/.{1,200}/gu) ?? []).flatMap((stretch) =>
    Array.from(segmenter.segment(stretch))
      .filter((piece) => piece.isWordLike)
      .map((piece) => piece.segment),
  );
}

function termsOfUnspaced(word: string): string[] {
  // Short runs of hiragana are particles and endings.
  if (STOP_WORDS.has(word) || /^\p{sc=Hiragana}{1,3}$/u.test(word)) return [];
  return /^\p{sc=Han}+$/u.test(word) ? pairs(word) : [word];
}

/** Overlapping pairs of characters, so that a compound, or a word with a particle attached, matches its parts. */
function pairs(word: string): string[] {
  const letters = [...word].slice(0, LONGEST_WORD);
  return letters.length < 3 ? [letters.join("")] : letters.slice(1).map((letter, at) => letters[at] + letter);
}
