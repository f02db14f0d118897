import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { Link, withQuery } from "@/components/ui/link";
import { shortDigest, type Version } from "@/lib/catalog/versions";
import { formatTime } from "@/lib/common/format";
import { skillPath } from "@/lib/common/skill-id";
import { formatComposite, versionHref } from "./labels";
import { VersionState } from "./version-state";

interface Props {
  versions: Version[];
  current: Version;
  tab: "quality" | "files";
}

function comparisonHref(newer: Version, older: Version): string {
  const pair = { version: shortDigest(newer.digest), against: shortDigest(older.digest) };
  return withQuery(skillPath(newer.slug), { tab: "versions", ...pair });
}

export function VersionList({ versions, current, tab }: Props): ReactNode {
  return (
    <Card title="Versions" hint="Newest first, with the composite of each." flush>
      <ul className="max-h-80 overflow-y-auto">
        {versions.map((version, index) => (
          <li
            key={version.id}
            className={`flex flex-col gap-0.5 border-t px-4 py-2 ${version === current ? "bg-sunken" : ""}`}
          >
            <span className="flex items-baseline justify-between gap-2">
              <Link
                href={versionHref(version, tab)}
                className="link font-mono text-xs"
                aria-current={version === current ? "true" : undefined}
              >
                {shortDigest(version.digest)}
              </Link>
              <span className="font-medium tabular-nums">{formatComposite(version.ratings)}</span>
            </span>
            <span className="flex justify-between gap-2 text-xs text-muted">
              {formatTime(version.importedAt)} UTC
              {version !== current && (
                <Link
                  href={
                    index > versions.indexOf(current)
                      ? comparisonHref(current, version)
                      : comparisonHref(version, current)
                  }
                >
                  Compare
                </Link>
              )}
            </span>
            <VersionState version={version} />
          </li>
        ))}
      </ul>
    </Card>
  );
}
