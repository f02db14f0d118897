import { type Gate, servedVersion } from "@/lib/core/gate/gate";
import { memoFor, type Snapshot } from "./snapshot";

export interface Admission {
  rated: number;
  admitted: number;
}

export function admission(snapshot: Snapshot, gate: Gate): Admission {
  return memoFor(snapshot, gate, "admission", () => {
    const counts = { rated: 0, admitted: 0 };
    for (const skill of snapshot.skills) {
      if (skill?.versions.some((version) => version.ratings)) counts.rated++;
      if (skill && servedVersion(gate, skill)) counts.admitted++;
    }
    return counts;
  });
}
