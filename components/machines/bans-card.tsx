import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { DataTable } from "@/components/ui/data-table";
import { Link } from "@/components/ui/link";
import { shortDigest } from "@/lib/catalog/versions";
import { formatNumber } from "@/lib/common/format";
import { skillPath } from "@/lib/common/skill-id";
import type { BanProgress } from "@/lib/machines/overview";

const progress = ({ gone, machines }: BanProgress): string =>
  `Gone from ${formatNumber(gone)} of ${formatNumber(machines)}`;

export function BansCard({ bans }: { bans: BanProgress[] }): ReactNode {
  const unenforced = bans.some(({ enforced, gone, machines }) => !enforced && gone < machines);
  const own = unenforced
    ? " A copy that someone installed themselves stays on until the deployment turns held-back skills off."
    : "";
  return (
    <Card
      title="Blocked skills"
      hint={`A machine drops a blocked skill when its next conversation starts.${own}`}
      flush
    >
      <DataTable
        label="Blocked skills"
        name="bans"
        rows={bans}
        columns={[
          {
            heading: "Skill",
            value: ({ skill }) => skill,
            cell: ({ skill }) => <Link href={skillPath(skill)}>{skill}</Link>,
          },
          {
            heading: "Progress",
            value: progress,
            cell: (ban) => <Badge tone={ban.gone === ban.machines ? "pass" : "warn"}>{progress(ban)}</Badge>,
          },
          { heading: "Version", value: ({ version }) => shortDigest(version) },
          {
            heading: "Deployment",
            value: ({ deployment }) => deployment,
            cell: ({ deployment }) => <Link href={`/deployments/${deployment}`}>{deployment}</Link>,
          },
          { heading: "Reason", value: ({ reason }) => reason, className: "min-w-48 text-muted" },
        ]}
      />
    </Card>
  );
}
