import { log } from "@/lib/common/settings/log";

/** Runs `stop` at the first SIGTERM or SIGINT, then exits. Later signals are ignored, since npm repeats them. */
export function stopOnSignal(stop: () => Promise<void>): void {
  let stopping = false;
  const onSignal = (signal: string): void => {
    if (stopping) return;
    stopping = true;
    log.info({ signal }, "stopping");
    stop().then(
      () => process.exit(0),
      (err: unknown) => {
        log.error({ err }, "could not stop cleanly");
        process.exit(2);
      },
    );
  };
  process.on("SIGTERM", onSignal).on("SIGINT", onSignal);
}
