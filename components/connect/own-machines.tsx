import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { formatTime } from "@/lib/common/format";
import { skillPath } from "@/lib/common/skill-id";
import type { OwnMachine } from "@/lib/machines/machine-status";

const STATES = {
  counted: { tone: "pass", words: "is connected" },
  waiting: { tone: undefined, words: "is waiting for its first run" },
  no_outcome: { tone: "warn", words: "has no run that counts yet" },
  untrusted: { tone: "warn", words: "has no run that counts yet" },
  revoked: { tone: "fail", words: "is cut off" },
} as const;

export function OwnMachines({ machines }: { machines: OwnMachine[] }): ReactNode {
  return machines.map(({ id, agent, state, summary, skill, connectedAt }) => (
    <Notice key={id} tone={STATES[state].tone} title={`Machine ${id.slice(0, 8)} (${agent}) ${STATES[state].words}`}>
      {summary} {skill && state !== "untrusted" && <Link href={skillPath(skill)}>See the skill</Link>}
      <span className="block text-xs">Connected {formatTime(connectedAt)} UTC</span>
    </Notice>
  ));
}
