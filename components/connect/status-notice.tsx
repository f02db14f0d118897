import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import type { ConnectionStatus } from "@/lib/agents/connection-status";
import { formatNumber } from "@/lib/common/format";
import { plural } from "@/lib/common/text";

export function StatusNotice({ status: { counted, uncounted } }: { status: ConnectionStatus }): ReactNode {
  if (!uncounted) {
    const sources = Object.entries(counted).sort(([, a], [, b]) => b - a);
    const total = sources.reduce((sum, [, runs]) => sum + runs, 0);
    return (
      <Notice tone="pass" title={`Connected: ${plural(total, "counted run")} in the last 90 days`}>
        By source, from everyone here: {sources.map(([source, runs]) => `${source} ${formatNumber(runs)}`).join(", ")}.{" "}
        <Link href="/?sort=results">See the scores</Link>
      </Notice>
    );
  }
  const { unknown, untrusted, old } = uncounted;
  if (unknown + untrusted + old === 0) {
    return (
      <Notice title="Waiting for the first run">
        Set an agent up below and give it a task that uses a skill. This turns green by itself.
      </Notice>
    );
  }
  return (
    <Notice tone="warn" title="Runs have arrived, but none counts yet">
      {unknown > 0 && (
        <p>
          The outcome of {plural(unknown, "run")} is unknown: transcripts and telemetry show that a skill was used, not
          whether it worked. Add the hook with <code>skillgauge connect</code>, which asks the agent, or give the
          outcome with <code>skillgauge ingest --success</code>.
        </p>
      )}
      {untrusted > 0 && (
        <p>{plural(untrusted, "run")} came from an untrusted key. Use a reporter key, or ask a curator to trust it.</p>
      )}
      {old > 0 && <p>{plural(old, "run")} happened over 90 days ago, too long for today's scores.</p>}
    </Notice>
  );
}
