import type { ReactNode } from "react";
import { type Stat, Stats } from "@/components/ui/stats";
import { formatNumber, formatPercent, MISSING } from "@/lib/common/format";
import { plural } from "@/lib/common/text";
import type { Standing } from "@/lib/core/gate/profile";

/** Worked out in the browser, so that they follow the thumb. */
export function Effects({ standing, source }: { standing: Standing; source: string }): ReactNode {
  const { admitted, rejected, leaving, entering, calls, callsServed, callsLost, callsGained } = standing;
  return (
    <Stats
      items={[
        {
          label: "Skills admitted",
          value: (
            <>
              {formatNumber(admitted)}{" "}
              <span className="text-sm font-normal tracking-normal text-muted">
                of {formatNumber(admitted + rejected)}
              </span>
            </>
          ),
          hint: <Shift down={leaving} up={entering} words={["would leave", "would enter"]} />,
        },
        {
          label: `${source} with a skill`,
          value: calls ? formatPercent(callsServed / calls, 1) : MISSING,
          hint: calls ? (
            <Shift down={callsLost} up={callsGained} words={["would be lost", "would be gained"]} />
          ) : (
            "no queries yet"
          ),
        },
        successRate("Success, admitted", standing.admittedRuns),
        successRate("Success, rejected", standing.rejectedRuns),
      ]}
    />
  );
}

function successRate(label: string, { runs, passes }: Standing["admittedRuns"]): Stat {
  return { label, value: runs ? formatPercent(passes / runs, 1) : MISSING, hint: `${plural(runs, "run")} in 90 days` };
}

function Shift({ down, up, words }: { down: number; up: number; words: [string, string] }): ReactNode {
  if (down + up === 0) return "same as live";
  return (
    <span className="flex flex-wrap gap-x-2 font-medium tabular-nums">
      {down > 0 && (
        <span className="text-fail">
          ▼ {formatNumber(down)} {words[0]}
        </span>
      )}
      {up > 0 && (
        <span className="text-pass">
          ▲ {formatNumber(up)} {words[1]}
        </span>
      )}
    </span>
  );
}
