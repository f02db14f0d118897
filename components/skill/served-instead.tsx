import type { ReactNode } from "react";
import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { TextField } from "@/components/ui/field";
import { Link, withQuery } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { can } from "@/lib/accounts/access";
import { shortDigest } from "@/lib/catalog/versions";
import { skillPath } from "@/lib/common/skill-id";
import { servedInstead } from "@/lib/curation/stopped-skills";
import type { SkillTabProps } from "./tab-props";

/** Says so where stopping the newest version has not stopped the skill. */
export async function ServedInstead({
  db,
  actor,
  skill,
  stopAction,
}: SkillTabProps & { stopAction: FormAction }): Promise<ReactNode> {
  const older = skill.latestVersionId === null ? [] : await servedInstead(db, actor, [skill.latestVersionId]);
  if (older.length === 0) return null;
  return (
    <Notice tone="warn" title="An older version is served in place of the newest">
      {can(actor, "curate") && (
        <>
          <ul className="wrap-anywhere">
            {older.map(({ deployment, version }) => (
              <li key={deployment}>
                <Link href={`/deployments/${deployment}`}>{deployment}</Link> serves{" "}
                <Link href={withQuery(skillPath(skill.slug), { tab: "files", digest: shortDigest(version) })}>
                  <code>{shortDigest(version)}</code>
                </Link>
              </li>
            ))}
          </ul>
          <ActionForm
            action={stopAction}
            hidden={{ skill: skill.slug }}
            submit="Stop the whole skill"
            buttonClass="button button-danger"
            className="mt-2 flex flex-wrap items-end gap-2"
          >
            <TextField label="Reason to stop it" name="reason" required maxLength={1000} className="flex-1 basis-48" />
          </ActionForm>
          <p className="mt-1 text-xs">
            This blocks every version, later ones too, by an exception in each deployment. Remove it there to undo.
          </p>
        </>
      )}
    </Notice>
  );
}
