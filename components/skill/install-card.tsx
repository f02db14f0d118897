import type { ReactNode } from "react";
import { ScanForm } from "@/components/deployments/feed/scan-form";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { CopyBlock } from "@/components/ui/copy-block";
import { can } from "@/lib/accounts/access";
import { shortDigest } from "@/lib/catalog/versions";
import { plural } from "@/lib/common/text";
import { installOffer } from "@/lib/gate/feed/install-offer";
import { scanOf } from "@/lib/gate/feed/scans";
import type { SkillTabProps } from "./tab-props";

export async function InstallCard({ db, actor, origin, skill, query }: SkillTabProps): Promise<ReactNode> {
  const offer = await installOffer(db, actor, skill, query.version);
  const { version } = offer;
  const scan = version && (await scanOf(db, version.id));
  const facts = version && (
    <>
      {"path" in offer && (
        <Badge tone={version.approved ? "pass" : "neutral"}>
          {version.approved ? "Approved by a curator" : "Not reviewed by a curator"}
        </Badge>
      )}
      {scan && (
        <Badge tone={scan.findingCount ? "warn" : "pass"}>
          {scan.tool}: {scan.findingCount ? plural(scan.findingCount, "finding") : "clean"}
        </Badge>
      )}
      {can(actor, "curate") && <ScanForm skill={skill.slug} version={version.digest} />}
    </>
  );
  return (
    <Card>
      <div className="flex flex-wrap items-center gap-x-3 gap-y-2">
        <h2 className="font-semibold">{"path" in offer ? "Install" : "No install"}</h2>
        <p className="min-w-0 flex-1 basis-56 text-muted">
          {"path" in offer ? (
            <>
              Exactly the rated version, <code>{shortDigest(version?.digest ?? "")}</code>.
            </>
          ) : (
            offer.refusal
          )}
        </p>
        {facts}
      </div>
      {"path" in offer && (
        <div className="mt-3">
          <CopyBlock text={`npx skills add ${origin}${offer.path}`} />
          <p className="mt-1.5 text-xs text-muted">
            The newest <code>skills</code> installer does not run on Node 20, so there, write <code>skills@1.5</code>.
          </p>
        </div>
      )}
      {scan && scan.findingCount > 0 && (
        <details className="mt-3 text-xs">
          <summary className="w-fit text-muted hover:text-ink">The scanner's findings</summary>
          <ul className="mt-1 flex flex-col gap-1 wrap-anywhere">
            {[
              ...new Set(
                scan.findings.map(
                  ({ level, rule, file, line, message }) =>
                    `${level} ${rule}${file ? ` at ${file}${line ? `:${line}` : ""}` : ""}: ${message}`,
                ),
              ),
            ].map((text) => (
              <li key={text}>{text}</li>
            ))}
          </ul>
        </details>
      )}
    </Card>
  );
}
