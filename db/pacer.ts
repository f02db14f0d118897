import { breathe } from "./connection";

const SLICE_MS = 15;

/** For long loops in the web process: `if (pace.due()) await pace.breathe()` lets other requests through. */
export function pacer(): { due(): boolean; breathe(): Promise<void> } {
  let since = performance.now();
  return {
    due: () => performance.now() - since > SLICE_MS,
    async breathe() {
      await breathe();
      since = performance.now();
    },
  };
}
