import { AppError } from "@/lib/common/errors";
import { formatNumber } from "@/lib/common/format";
import { foldCase } from "@/lib/common/skill-id";
import { plural } from "@/lib/common/text";
import { isUserOnly, readSkillDocument, textOf } from "@/lib/decoding/skills/skill-document";
import { MAIN_FILE } from "@/lib/decoding/skills/skill-files";
import { mainText, type Subject } from "../subject";

export const MOST_INSTALLED = 1000;

/** All that a client reads of a skill before it chooses. The second is where Codex keeps a skill's policy. */
export const LISTING_FILES = [MAIN_FILE, "agents/openai.yaml"];

/** A skill as a trigger test installs it. */
export interface Installed extends Subject {
  /** Its front matter's name, by which a client may call it. */
  called: string;
  userOnly: boolean;
}

export function installed(subject: Subject): Installed {
  const document = readSkillDocument(Buffer.from(mainText(subject)), subject.name);
  const files = subject.files.filter(({ path }) => LISTING_FILES.includes(path));
  return { ...subject, files, called: textOf(document.fields.name) || subject.name, userOnly: isUserOnly(document) };
}

/** One folder holds one skill of each name: those under test come first. */
export function withoutNamesakes<Skill extends { id: string; name: string }>(
  tested: Skill[],
  others: Skill[],
): { tested: Skill[]; library: Skill[]; warnings: string[] } {
  const byName = new Map<string, Skill>();
  for (const skill of [...tested, ...others])
    if (!byName.has(foldCase(skill.name))) byName.set(foldCase(skill.name), skill);
  if (byName.size > MOST_INSTALLED)
    throw new AppError(
      "too_large",
      `The library has ${formatNumber(byName.size)} skills; a trigger test installs ${formatNumber(MOST_INSTALLED)} at most.`,
    );
  const left = [...tested, ...others]
    .filter(({ id, name }) => byName.get(foldCase(name))?.id !== id)
    .map(({ id }) => id);
  const listed = `${left.slice(0, 5).join(", ")}${left.length > 5 ? ` and ${plural(left.length - 5, "other")}` : ""}`;
  return {
    tested: tested.filter((skill) => byName.get(foldCase(skill.name)) === skill),
    library: [...byName.values()].sort((a, b) => (a.name < b.name ? -1 : 1)),
    warnings: left.length > 0 ? [`Not installed, since another skill has the same name: ${listed}.`] : [],
  };
}

/** The installed skill that a client or a person means by a name or an id. */
export function skillCalled<Skill extends { name: string; called?: string }>(
  library: Skill[],
  written: string,
): Skill | undefined {
  const bare = foldCase(written.split(/[/:]/).at(-1) ?? written);
  return (
    library.find(({ name }) => foldCase(name) === bare) ??
    library.find(({ called }) => called && foldCase(called) === bare)
  );
}

export function userOnlyWarnings(tested: Installed[]): string[] {
  return tested
    .filter(({ userOnly }) => userOnly)
    .map(
      ({ name }) => `${name} sets disable-model-invocation, so Claude Code and the built-in solver are not shown it.`,
    );
}
