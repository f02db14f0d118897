import type { HookDialect, HookEvent } from "../../machine/hook-event";

/** OpenCode has no hooks. The plugin calls the hook itself, and so speaks in its terms. */
export const openCodeHook: HookDialect = {
  agent: "opencode",
  read: (input) => ({ loads: [], ...input }) as unknown as HookEvent,
  refuse: (refused) => ({ refused }),
  started: ({ notice, off }) => ({ reply: { notice, off }, isTold: true }),
  context: (context) => ({ context }),
};
