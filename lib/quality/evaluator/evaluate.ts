import { sha256 } from "@/lib/common/digest";
import { giveWay } from "@/lib/common/give-way";
import { plural } from "@/lib/common/text";
import type { Ratings } from "@/lib/core/quality/quality";
import type { LeftOut } from "@/lib/decoding/skills/left-out";
import { readSkillDocument, type SkillDocument } from "@/lib/decoding/skills/skill-document";
import { MAIN_FILE, type SkillFile } from "@/lib/decoding/skills/skill-files";
import type { Hit, Rule } from "./rule";
import { RULES } from "./rules";
import { FATAL, type Finding, scoreFindings, severityOf } from "./score";
import { type NotInspected, readSubject, type Subject, type TokenCounts } from "./subject";
import { EVALUATOR_VERSION } from "./version";

export interface Evaluation {
  evaluator: string;
  ratings: Ratings;
  findings: Finding[];
  tokens: TokenCounts;
  notInspected: NotInspected[];
}

/** Past this many, a rule's further findings would cost nothing. The heaviest are kept. */
const MOST_PER_RULE = 20;
const SAMPLE_FOLDER = /(?:^|\/)(?:tests?|__tests__|fixtures?|evals?|samples?|test_?data)\//i;

/** Rates a skill from its files alone. It runs nothing that it reads, and the same files always get the same result. */
export async function evaluateSkill(skill: {
  folder: string;
  files: SkillFile[];
  document?: SkillDocument;
  leftOut?: LeftOut[];
}): Promise<Evaluation> {
  const main = skill.files.find((file) => file.path === MAIN_FILE)?.bytes ?? new Uint8Array();
  const document = skill.document ?? readSkillDocument(main, skill.folder);
  const subject = await readSubject(skill.folder, skill.files, document, skill.leftOut ?? []);
  const found: Finding[] = [];
  for (const rule of RULES) {
    found.push(...(await findingsOf(rule, subject)));
    if (subject.passages.length > 2000) await giveWay();
  }
  // A risky command is charged for its risk, and not again for the program or variable that it needs.
  const risky = new Set(
    found.filter(({ dimension }) => dimension === "safety").map(({ file, line }) => `${file}:${line}`),
  );
  const charged = found.filter(
    ({ rule, file, line }) => !(rule.startsWith("undeclared-") && risky.has(`${file}:${line}`)),
  );
  const { tokens, notInspected } = subject;
  return { evaluator: EVALUATOR_VERSION, ...scoreFindings(charged), tokens, notInspected };
}

async function findingsOf(rule: Rule, subject: Subject): Promise<Finding[]> {
  const hits = new Map<string, Hit & { weight: number }>();
  for await (const hit of rule.check(subject)) {
    // A waiver is of one place, so a danger that stands in two is two findings.
    const key = `${hit.file}\n${hit.message}\n${rule.dimension === "safety" ? hit.line : ""}`;
    if (!hits.has(key)) hits.set(key, { ...hit, weight: hit.weight ?? rule.weight });
  }
  const said = new Set<string>();
  const repeats = ({ file, message }: Hit): boolean => said.size === said.add(`${file}\n${message}`).size;
  const heaviest = [...hits.values()]
    .map((hit) => ({ ...hit, isRepeat: repeats(hit) }))
    .sort((a, b) => b.weight - a.weight || Number(a.isRepeat) - Number(b.isRepeat));
  // Test data that SKILL.md never points at lowers a rating, but does not block.
  const isSample = (file: string): boolean =>
    SAMPLE_FOLDER.test(file) && !subject.document.body.includes(file.slice(file.lastIndexOf("/") + 1));
  const kept = [
    ...heaviest.filter(({ file }) => !SAMPLE_FOLDER.test(file)).slice(0, MOST_PER_RULE),
    ...heaviest.filter(({ file }) => SAMPLE_FOLDER.test(file)).slice(0, MOST_PER_RULE),
  ];
  // Otherwise waiving all that are listed would clear the rest unseen.
  const unlisted = rule.dimension === "safety" ? heaviest.filter((hit) => !kept.includes(hit)) : [];
  const worst = unlisted.find(({ file }) => !isSample(file)) ?? unlisted[0];
  if (worst)
    kept.push({
      ...worst,
      message: `${plural(unlisted.length, "more place")} of this kind, such as: ${worst.message}`,
    });
  const seen = new Map<string, number>();
  return kept.map(({ file, line, message, fix = rule.fix, weight: full }) => {
    const weight = full >= FATAL && isSample(file) ? 400 : full;
    // A measured size may drift without making it a new finding.
    const stable = message.replace(/\d[\d,]* (tokens|lines|characters|words)/g, "$1");
    const identity = `${rule.id}\n${file}\n${stable}`;
    const earlier = seen.get(identity) ?? 0;
    seen.set(identity, earlier + 1);
    const fingerprint = sha256(earlier ? `${identity}\n${earlier}` : identity).slice(0, 16);
    return {
      rule: rule.id,
      dimension: rule.dimension,
      severity: severityOf(weight),
      file,
      line,
      message,
      fix,
      weight,
      points: 0,
      fingerprint,
    };
  });
}
