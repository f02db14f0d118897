import type { HookDialect, HookEvent } from "../../machine/hook-event";

/** OpenCode has no hooks. The plugin calls the hook itself, and so speaks in its terms. */
export const openCodeHook: HookDialect = {
  agent: "opencode",
  read: (input) => ({ loads: [], ...input }) as unknown as HookEvent,
  context: (context) => ({ context }),
};
