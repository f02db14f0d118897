import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { CheckField, SelectField } from "@/components/ui/field";
import { Link } from "@/components/ui/link";
import { formatNumber } from "@/lib/common/format";
import { plural } from "@/lib/common/text";
import type { Policy } from "@/lib/core/gate/policy";
import type { Draft } from "./use-draft";

export function MachinesCard({ draft: { policy, edit, preview, changes } }: { draft: Draft }): ReactNode {
  const { following, touched } = preview.machines;
  const reach =
    changes.length > 0
      ? `This change touches ${formatNumber(touched)} of the ${plural(following, "machine")} following this deployment.`
      : `${plural(following, "machine follows", "machines follow")} this deployment.`;
  return (
    <Card
      title="On connected machines"
      hint={`${reach} Each installs, updates and removes the feed's skills when a conversation starts.`}
      actions={<Link href="/machines">See the machines</Link>}
    >
      <div className="grid gap-3 sm:grid-cols-2">
        <SelectField
          label="Other installed skills that are held back"
          value={policy.enforce}
          onChange={(event) => edit({ enforce: event.target.value as Policy["enforce"] })}
          options={[
            ["off", "Leave them"],
            ["warn", "Warn their user"],
            ["block", "Turn them off"],
          ]}
        />
        <SelectField
          label="Skills that the catalog lacks"
          value={policy.unknownSkills}
          onChange={(event) => edit({ unknownSkills: event.target.value as Policy["unknownSkills"] })}
          options={[
            ["allow", "Only the hard gate applies"],
            ["block", "Hold them back"],
          ]}
        />
      </div>
      <div className="mt-4">
        <CheckField
          label="Let people who opt in send prompts, to be told of a fitting skill"
          checked={policy.suggestions}
          onChange={(event) => edit({ suggestions: event.target.checked })}
        />
      </div>
    </Card>
  );
}
