import { shellWord } from "@/lib/common/shell-word";
import { fields } from "@/lib/runs/transcripts/event";
import { editJson, listIn } from "./edit-json";
import type { Edit, Program } from "./setup";

const OWN_HOOK = /skillgauge(\.[mc]js)?['"]? hook\b/;
const HOOK_SECONDS = 10;

/** By event, the tools that it is wanted for, or true for all. */
export type HookEvents = Record<string, string | true>;

/** To an agent, exit code 2 means "stop what you are doing", and a broken installation exits with 2. */
export function hookCommand({ command, args }: Program): string {
  const windows = process.platform === "win32";
  return `${[command, ...args].map((word) => shellWord(word, { windows })).join(" ")}${windows ? "" : " || true"}`;
}

/** Claude Code and Codex write a hook alike. */
export function hookGroup(command: string, matcher: string | true): object {
  return { ...(matcher !== true && { matcher }), hooks: [{ type: "command", command, timeout: HOOK_SECONDS }] };
}

/** Cursor has no groups. */
export function flatHook(command: string, matcher: string | true): object {
  return { command, ...(matcher !== true && { matcher }), timeout: HOOK_SECONDS };
}

function withoutOwn(entry: unknown, event: string): unknown[] {
  if (OWN_HOOK.test(String(fields(entry).command))) return [];
  const all = listIn(fields(entry).hooks, `hooks.${event}[].hooks`);
  const hooks = all.filter((hook) => !OWN_HOOK.test(String(fields(hook).command)));
  if (hooks.length === all.length) return [entry];
  return hooks.length > 0 ? [{ ...fields(entry), hooks }] : [];
}

/** Of the `known` events, hooks those that are `wanted`, and takes Skillgauge out of the others. */
export function editHooks(known: HookEvents, wanted: HookEvents, hook: Program | undefined, shape = hookGroup): Edit {
  return (before) =>
    Object.keys(known).reduce(
      (text, event) =>
        editJson(text, ["hooks", event], (current) => {
          const [entries, matcher] = [listIn(current, `hooks.${event}`), wanted[event]];
          const own = hook && matcher ? [shape(hookCommand(hook), matcher)] : [];
          if (own[0] && entries.some((entry) => JSON.stringify(entry) === JSON.stringify(own[0]))) return current;
          return [...entries.flatMap((entry) => withoutOwn(entry, event)), ...own];
        }),
      before,
    );
}
