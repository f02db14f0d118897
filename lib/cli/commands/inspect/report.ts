import { homedir } from "node:os";
import path from "node:path";
import { AGENTS } from "@/lib/agents/clients/followers";
import type { InspectedSkill, Inspection } from "@/lib/agents/inspect/inspect";
import { formatNumber, formatPercent, MISSING } from "@/lib/common/format";
import { plural } from "@/lib/common/text";
import type { Finding } from "@/lib/quality/evaluator/score";

export interface Section {
  title: string;
  note: string;
  /** One that starts with `>` is of figures. */
  headings: string[];
  rows: string[][];
}

/** What the terminal and the page both show. */
export interface Report {
  lead: string;
  figures: { label: string; count: number }[];
  sections: Section[];
}

const COSTLIEST = 10;

const shortPath = (file: string): string =>
  file.startsWith(homedir() + path.sep) ? `~${file.slice(homedir().length)}` : file;
const dayOf = (time: string | null): string => time?.slice(0, 10) ?? MISSING;
/** A skill that no model may choose is not listed to it. */
const alwaysLoaded = ({ tokens, userOnly }: InspectedSkill): number => (userOnly ? 0 : (tokens?.always ?? 0));

/** An agent lists only the skills that it loads, so there is no one sum. */
function listingCost(skills: InspectedSkill[]): string {
  const costs = AGENTS.flatMap((agent) => {
    const sum = skills.reduce((total, skill) => total + (skill.agents.includes(agent) ? alwaysLoaded(skill) : 0), 0);
    return sum > 0 ? [`${plural(sum, "token")} in ${agent}`] : [];
  });
  return costs.length > 0 ? `Their descriptions add to every conversation: ${costs.join(", ")}.` : "";
}

function idle(title: string, note: string, skills: InspectedSkill[]): Section {
  return {
    title,
    note: `${note} ${listingCost(skills)}`.trim(),
    headings: ["Skill", ">Tokens always", ">Quality", "Folder"],
    rows: skills
      .toSorted((a, b) => alwaysLoaded(b) - alwaysLoaded(a))
      .map((skill) => [
        skill.name,
        formatNumber(alwaysLoaded(skill)),
        formatNumber(skill.quality?.composite, 3),
        shortPath(skill.folder),
      ]),
  };
}

/** Each skill with a grave finding of one kind, and the worst of those. */
function faulty(
  title: string,
  note: string,
  skills: InspectedSkill[],
  isOfKind: (finding: Finding) => boolean,
): Section {
  const worst = skills.flatMap((skill) =>
    skill.findings
      .filter((finding) => isOfKind(finding) && ["critical", "high"].includes(finding.severity))
      .sort((a, b) => b.weight - a.weight)
      .slice(0, 1)
      .map((finding) => ({ skill, finding })),
  );
  return {
    title,
    note: `${note} \`skillgauge rate FOLDER\` gives every finding and its fix.`,
    headings: ["Skill", "Severity", "Where", "Worst finding"],
    rows: worst
      .sort((a, b) => b.finding.weight - a.finding.weight)
      .map(({ skill, finding: { severity, file, line, message } }) => [
        skill.name,
        severity,
        `${shortPath(path.join(skill.folder, file))}:${line}`,
        message,
      ]),
  };
}

function costly(skills: InspectedSkill[]): Section {
  const spent = ({ uses, tokens }: InspectedSkill): number => uses * (tokens?.onUse ?? 0);
  const size = (skill: InspectedSkill): number => skill.tokens?.onUse ?? 0;
  return {
    title: "Costly",
    note: `By the tokens of instructions that their uses loaded, then by size${skills.length > COSTLIEST ? `: the first ${COSTLIEST}` : ""}.`,
    headings: ["Skill", ">Tokens always", ">Tokens a use", ">Uses", ">Loaded in all"],
    rows: skills
      .filter(({ tokens }) => tokens)
      .sort((a, b) => spent(b) - spent(a) || size(b) - size(a))
      .slice(0, COSTLIEST)
      .map((skill) => [
        skill.name,
        ...[alwaysLoaded(skill), size(skill), skill.uses, spent(skill)].map((n) => formatNumber(n)),
      ]),
  };
}

export function reportOf({ skills, overlaps, notInstalled, transcripts }: Inspection): Report {
  const unusedOnes = skills.filter(({ uses }) => uses === 0);
  const used: Section = {
    title: "Used",
    note: "",
    headings: ["Skill", ">Uses", ">By you", ">By the model", "Last use", ">Quality"],
    rows: skills
      .filter(({ uses }) => uses > 0)
      .map(({ name, uses, byUser, lastUsedAt, quality }) => [
        name,
        ...[uses, byUser, uses - byUser].map((count) => formatNumber(count)),
        dayOf(lastUsedAt),
        formatNumber(quality?.composite, 3),
      ]),
  };
  const unused = idle(
    "Unused",
    "No transcript that was read uses these.",
    unusedOnes.filter(({ useKnown }) => useKnown),
  );
  const overlapping: Section = {
    title: "Overlapping pairs",
    note: "A copy shares its instructions. Competing skills have like descriptions, so a model may load either.",
    headings: ["Kind", ">In common", "One", "The other"],
    rows: overlaps.map(({ kind, similarity, skills: names, folders }) => [
      kind === "copy" ? "copy" : "competing",
      formatPercent(similarity),
      ...(names[0] === names[1] ? folders.map(shortPath) : names),
    ]),
  };
  const unsafe = faulty(
    "Unsafe",
    "Fixed rules flag these; read them before an agent does.",
    skills,
    ({ dimension }) => dimension === "safety",
  );
  const broken = faulty(
    "Broken",
    "An agent may refuse these, or be unable to follow them.",
    skills,
    ({ dimension, rule }) => dimension === "executability" || rule === "spec-conformance",
  );
  const sections: Section[] = [
    used,
    unused,
    idle(
      "Use unknown",
      "No transcript was found of an agent that loads these. Only Claude Code's and Codex's are read.",
      unusedOnes.filter(({ useKnown }) => !useKnown),
    ),
    costly(skills),
    overlapping,
    unsafe,
    broken,
    {
      title: "Used, and not installed here",
      note: "Built into an agent, in another project, or since removed.",
      headings: ["Skill", ">Uses", "Last use"],
      rows: notInstalled.map(({ name, uses, lastUsedAt }) => [name, formatNumber(uses), dayOf(lastUsedAt)]),
    },
    {
      title: "Transcripts not read in full",
      note: "Uses in what was skipped are not counted.",
      headings: ["File", "Why"],
      rows: transcripts.problems.map(({ file, message }) => [shortPath(file), message]),
    },
  ];
  const since = transcripts.since ? ` since ${dayOf(transcripts.since)}` : "";
  const advice = "Skills are looked for in each agent's own folders, and in this folder and those above it.";
  return {
    lead: `${plural(skills.length, "installed skill")}, and ${plural(transcripts.read, "transcript")}${since}. ${skills.length > 0 ? listingCost(skills).replace("Their", "The skills'") : advice}`.trim(),
    figures: [used, unused, overlapping, unsafe, broken].map(({ title, rows }) => ({
      label: title,
      count: rows.length,
    })),
    sections: sections.filter(({ rows }) => rows.length > 0),
  };
}
