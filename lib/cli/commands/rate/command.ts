import { existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { type Command, Option } from "commander";
import { AppError } from "@/lib/common/errors";
import { parse } from "@/lib/common/parse";
import { answerNo, note, print, printJson } from "@/lib/common/terminal";
import { quote } from "@/lib/common/text";
import { PRESETS } from "@/lib/core/gate/policy";
import { toQuality, toThousandths } from "@/lib/core/quality/quality";
import { noSkillsIn, openPath } from "@/lib/decoding/skills/open-path";
import { ownerSchema } from "@/lib/decoding/skills/skill-names";
import { scoreFindings } from "@/lib/quality/evaluator/score";
import { qualityBadge } from "@/lib/quality/offline/badge";
import { formatBaseline, readBaseline } from "@/lib/quality/offline/baseline";
import { type RatedSkill, rateTree } from "@/lib/quality/offline/rate-tree";
import { toSarif } from "@/lib/quality/offline/sarif";
import { verdictOn } from "@/lib/quality/offline/verdict";
import { ratingOnServer } from "./by-id";
import { rateChange } from "./change";
import { fixFolder } from "./fix";
import { gateFor, type PolicyOptions } from "./policy";
import { printRatings, shownPath } from "./report";

interface Options extends PolicyOptions {
  markdown?: boolean;
  fix?: boolean;
  owner?: string;
  json?: boolean;
  sarif?: boolean;
  badge?: string;
  baseline?: string;
  updateBaseline?: boolean;
  all?: boolean;
}

function threshold(text: string): number {
  const value = /^\d*\.?\d+$/.test(text) ? Number(text) : Number.NaN;
  if (value <= 1) return toThousandths(value);
  throw new AppError(
    "invalid",
    `--min-quality must be from 0 to 1, not ${quote(text)}.${value <= 100 ? ` Did you mean ${value / 100}?` : ""}`,
  );
}

async function ratePath(
  path: string,
  options: Options,
): Promise<{ rated: RatedSkill[]; single: boolean; root: string }> {
  const upload = await openPath(path, { linkedSkills: true });
  if ("catalog" in upload)
    throw new AppError("invalid", `${path} is a catalog, which has no files to rate. Give a skill's folder.`);
  const baseline = options.baseline && !options.updateBaseline ? await readBaseline(options.baseline) : undefined;
  const rated: RatedSkill[] = [];
  for await (const skill of rateTree(upload.tree, { owner: parse(ownerSchema.optional(), options.owner) }, baseline)) {
    if (rated.push(skill) % 200 === 0) note(`Rated ${rated.length} skills…`);
  }
  // What lies in no skill is in no skill's report, and could have been a skill itself.
  for (const { path: file, message } of upload.tree.skipped)
    if (!rated.some((skill) => skill.path === "" || file.startsWith(`${skill.path}/`))) note(`${file}: ${message}`);
  if (rated.length === 0) throw noSkillsIn(path);
  if (options.baseline && options.updateBaseline) {
    await writeFile(options.baseline, formatBaseline(rated));
    note(`Accepted every finding in ${options.baseline}. No server heeds it.`);
    for (const skill of rated.filter(({ tokens }) => tokens)) {
      Object.assign(
        skill,
        scoreFindings(skill.findings, new Set(skill.findings.map(({ fingerprint }) => fingerprint))),
      );
    }
  }
  const root = shownPath(upload.root ?? ".");
  return { rated, root, single: upload.root ? rated[0]?.path === "" : rated.length === 1 };
}

async function run(target: string, options: Options): Promise<void> {
  const isPath = existsSync(target) || /^[./~]|\\|\/.*\/|\/$|\.(?:zip|t?gz|tar|md|json)$/i.test(target);
  if (options.updateBaseline && !options.baseline)
    throw new AppError("invalid", "--update-baseline needs --baseline FILE.");
  if (!isPath && options.baseline)
    throw new AppError("invalid", `There is no folder ${target}, and a baseline applies only to a path.`);
  if (!isPath && (options.base || options.fix))
    throw new AppError(
      "invalid",
      `There is no folder ${target}, and ${options.fix ? "--fix" : "--base"} applies only to a path.`,
    );
  if (options.markdown && !options.base) throw new AppError("invalid", "--markdown needs --base REF.");
  if (options.base === "")
    throw new AppError("invalid", "--base needs a branch, tag or commit, and was given nothing.");
  const gate = await gateFor(options);
  if (options.fix) await fixFolder(target, options.json || options.sarif || options.markdown ? note : print);
  if (options.base) {
    const baseline = options.baseline ? await readBaseline(options.baseline) : undefined;
    const naming = { owner: parse(ownerSchema.optional(), options.owner) };
    return rateChange(target, { ...options, base: options.base, gate, naming, baseline });
  }
  const { rated, single, root } = isPath
    ? await ratePath(target, options)
    : { rated: [await ratingOnServer(target)], single: true, root: "" };
  const judged = rated.map((skill) => ({ ...skill, verdict: verdictOn(skill.ratings, gate) }));
  if (options.badge) await writeFile(options.badge, qualityBadge(rated.map(({ ratings }) => ratings)));
  if (options.sarif) printJson(toSarif(rated, root));
  else if (options.json) {
    const skills = judged.map(({ id, ratings, ...rest }) => ({ id, quality: ratings && toQuality(ratings), ...rest }));
    printJson(single ? skills[0] : { skills });
  } else
    printRatings(judged, {
      root,
      all: single || Boolean(options.all),
      hasThreshold: (options.minQuality ?? options.preset ?? options.deployment) !== undefined,
    });
  if (judged.some(({ verdict }) => verdict !== "passes")) answerNo();
}

export function define(command: Command): void {
  command
    .argument("<path-or-id>", "a skill's folder, a folder of skills or an archive; or the id of a skill on the server")
    .option("--min-quality <q>", "exit 1 if a composite is below this, from 0 to 1", threshold)
    .addOption(new Option("--preset <name>", "take the threshold and floors of a preset").choices(Object.keys(PRESETS)))
    .addOption(
      new Option("--deployment <name>", "take the threshold and floors of a deployment on the server").conflicts(
        "preset",
      ),
    )
    .addOption(
      new Option(
        "--base <ref>",
        "judge only what changed since this git revision; exit 1 if it made things worse",
      ).conflicts(["badge", "updateBaseline"]),
    )
    .addOption(new Option("--markdown", "with --base: print a pull request's comment").conflicts(["json", "sarif"]))
    .option("--fix", "first mend quoting, the name, the case of links and invisible characters, and show the diff")
    .option("--owner <owner>", "the owner to show in ids")
    .option("--all", "list every finding of a folder of skills, not only those of skills that fail")
    .option("--json", "print JSON")
    .addOption(new Option("--sarif", "print SARIF 2.1.0, for code scanning").conflicts("json"))
    .option("--badge <file>", "write an SVG badge of the lowest composite")
    .option("--baseline <file>", "findings in this file are accepted, and cost nothing")
    .option("--update-baseline", "write the present findings to the baseline file")
    .action(run);
}
