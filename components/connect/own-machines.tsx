import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { formatTime } from "@/lib/common/format";
import { skillPath } from "@/lib/common/skill-id";
import { plural } from "@/lib/common/text";
import type { OwnMachine } from "@/lib/machines/machine-status";
import { shortMachineId } from "@/lib/machines/short-id";

const STATES = {
  counted: { tone: "pass", words: "is connected" },
  waiting: { tone: undefined, words: "is waiting for its first run" },
  no_outcome: { tone: "warn", words: "has no run that counts yet" },
  untrusted: { tone: "warn", words: "has no run that counts yet" },
  revoked: { tone: "fail", words: "is cut off" },
} as const;

function MachineNotice({ id, agent, state, summary, skill, connectedAt }: OwnMachine): ReactNode {
  return (
    <Notice tone={STATES[state].tone} title={`Machine ${shortMachineId(id)} (${agent}) ${STATES[state].words}`}>
      {summary} {skill && state !== "untrusted" && <Link href={skillPath(skill)}>See the skill</Link>}
      <span className="block text-xs">Connected {formatTime(connectedAt)} UTC</span>
    </Notice>
  );
}

export function OwnMachines({ machines: [latest, ...earlier] }: { machines: OwnMachine[] }): ReactNode {
  if (!latest) return null;
  return (
    <>
      <MachineNotice {...latest} />
      {earlier.length > 0 && (
        <details>
          <summary className="w-fit text-muted hover:text-ink">
            {plural(earlier.length, "machine")} connected before it
          </summary>
          <div className="mt-3 flex flex-col gap-3">
            {earlier.map((machine) => (
              <MachineNotice key={machine.id} {...machine} />
            ))}
          </div>
        </details>
      )}
    </>
  );
}
