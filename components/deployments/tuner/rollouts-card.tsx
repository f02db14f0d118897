import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { Field } from "@/components/ui/field";
import { LARGEST_ROLLOUT_SHARE, LONGEST_ROLLOUT_DAYS } from "@/lib/core/gate/policy";
import { NumberInput } from "./number-input";
import type { Draft } from "./use-draft";

export function RolloutsCard({ draft: { policy, edit } }: { draft: Draft }): ReactNode {
  return (
    <div id="rollouts" className="scroll-mt-24">
      <Card
        title="Rollouts"
        hint="With a share, a new version must prove itself on that part of the work before everyone gets it. With none, it replaces the old one at once."
      >
        <div className="grid items-end gap-3 sm:grid-cols-2">
          <Field label={`Share for a new version, 0 to ${LARGEST_ROLLOUT_SHARE}`}>
            <NumberInput
              min={0}
              max={LARGEST_ROLLOUT_SHARE}
              step={0.05}
              placeholder="none"
              value={policy.rolloutShare}
              onValue={(rolloutShare) => edit({ rolloutShare })}
            />
          </Field>
          <Field label="Days before a curator is asked">
            <NumberInput
              required
              min={1}
              max={LONGEST_ROLLOUT_DAYS}
              value={policy.rolloutDays}
              onValue={(days) => edit({ rolloutDays: Math.round(days ?? 1) })}
            />
          </Field>
        </div>
      </Card>
    </div>
  );
}
