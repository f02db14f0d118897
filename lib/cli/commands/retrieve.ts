import type { Command } from "commander";
import { callApi, findServer } from "@/lib/client/client";
import { maskSecrets } from "@/lib/common/mask-secrets";
import { parse } from "@/lib/common/parse";
import { note, plain, print, printJson, printTable } from "@/lib/common/terminal";
import { ceilingOf, NEVER } from "@/lib/core/gate/gate";
import { decide } from "@/lib/core/gate/rank";
import { OUTCOME_MEANINGS } from "@/lib/core/gate/words";
import { type Retrieval, retrieveSchema, toRetrieved } from "@/lib/gate/retrieval/retrieve";
import { matchesFor } from "@/lib/gate/snapshot/snapshot";
import { callOf, type GateOptions, openCatalog, withGateOptions } from "../gate-options";

export function define(command: Command): void {
  withGateOptions(command.argument("<task...>", "what there is to do, in words")).action(
    async (words: string[], options: GateOptions) => {
      const call = parse(retrieveSchema, { task: words.join(" "), ...callOf(options) });
      const reply = options.catalog
        ? await offline(call.task, options.catalog, options)
        : await callApi<Retrieval>(await findServer(), "/retrieve", { json: call });
      if (options.json) return printJson(reply);
      print(`${reply.outcome}: ${OUTCOME_MEANINGS[reply.outcome]} (min quality ${reply.minQuality})`);
      if (reply.skills.length === 0) return;
      printTable(
        ["Skill", ">Relevance", ">Quality", ">Score"],
        reply.skills.map(({ id, relevance, quality, score }) => [
          id,
          ...[relevance, quality, score].map((figure) => figure.toFixed(3)),
        ]),
      );
    },
  );
}

async function offline(task: string, path: string, options: GateOptions): Promise<Retrieval> {
  const { skills, snapshot, gate } = await openCatalog(path, options);
  const { outcome, ranked, missed } = decide(gate, matchesFor(snapshot, maskSecrets(task)));
  // A server names no held-back skill, but whoever gave the catalog can read it anyway.
  if (missed) note(`The best match, ${plain(missed.id)}, ${whyHeldBack(ceilingOf(gate, missed))}`);
  return {
    outcome,
    skills: ranked.map((entry) => toRetrieved(entry, skills[entry.skill.key])),
    deployment: null,
    minQuality: gate.policy.minQuality,
  };
}

function whyHeldBack(ceiling: number): string {
  if (ceiling === NEVER) return "is hard-blocked or unrated: no threshold admits it.";
  return `is under the threshold. --min-quality ${ceiling / 1000} admits it.`;
}
