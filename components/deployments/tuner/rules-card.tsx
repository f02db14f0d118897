import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { CheckField, Field, SelectField } from "@/components/ui/field";
import type { Policy } from "@/lib/core/gate/policy";
import { DIMENSIONS, type Dimension } from "@/lib/core/quality/quality";
import { NumberInput } from "./number-input";
import type { Draft } from "./use-draft";

export function RulesCard({ draft: { policy, edit } }: { draft: Draft }): ReactNode {
  const setFloor = (dimension: Dimension, floor: number | null): void => {
    const { [dimension]: _, ...others } = policy.floors;
    edit({ floors: floor === null ? others : { ...others, [dimension]: floor } });
  };
  return (
    <Card title="Other rules" hint="Whatever is set here, a safety or executability of 0 never passes.">
      <div className="grid grid-cols-2 gap-3 sm:grid-cols-3">
        {DIMENSIONS.map((dimension) => (
          <Field key={dimension} label={`Floor: ${dimension.replace("_", " ")}`}>
            <NumberInput
              min={0}
              max={1}
              step={0.05}
              placeholder="none"
              value={policy.floors[dimension]}
              onValue={(floor) => setFloor(dimension, floor)}
            />
          </Field>
        ))}
        <Field label="Min score, from 10 runs">
          <NumberInput
            min={0}
            max={100}
            placeholder="none"
            value={policy.minExecutionScore}
            onValue={(minExecutionScore) => edit({ minExecutionScore })}
          />
        </Field>
        <Field label="Skills for each task">
          <NumberInput
            required
            min={1}
            max={1000}
            value={policy.topK}
            onValue={(topK) => edit({ topK: Math.round(topK ?? 1) })}
          />
        </Field>
        <SelectField
          label="Rank by"
          value={policy.rankBy}
          onChange={(event) => edit({ rankBy: event.target.value as Policy["rankBy"] })}
          options={[
            ["quality", "Quality"],
            ["results", "Quality and results"],
          ]}
        />
        <SelectField
          label="The feed lists"
          value={policy.feed}
          onChange={(event) => edit({ feed: event.target.value as Policy["feed"] })}
          options={[
            ["approved", "Approved versions"],
            ["admitted", "All admitted"],
          ]}
        />
      </div>
      <div className="mt-4 flex flex-col gap-2">
        <CheckField
          label="Refuse skills that trials show to hurt"
          checked={policy.refuseHurts}
          onChange={(event) => edit({ refuseHurts: event.target.checked })}
        />
        <CheckField
          label="Require a clean scan of each version"
          checked={policy.requireCleanScan}
          onChange={(event) => edit({ requireCleanScan: event.target.checked })}
        />
      </div>
    </Card>
  );
}
