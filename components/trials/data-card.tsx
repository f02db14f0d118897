import type { ReactNode } from "react";
import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { Card } from "@/components/ui/card";
import { TextField } from "@/components/ui/field";
import { Link, withQuery } from "@/components/ui/link";
import type { SkillLabel } from "@/lib/trials/skill-labels";
import { DOMAINS } from "@/lib/trials/suggest-domain";

export function ExportLinks({ skill }: { skill?: string }): ReactNode {
  return ["trials", "tasks"].map((kind) => (
    <a key={kind} href={withQuery(`/api/v1/${kind}`, { skill })} className="button button-small" download>
      Export {kind}
    </a>
  ));
}

export function DataCard({
  label,
  curates,
  saveDomain,
}: {
  label: SkillLabel;
  curates: boolean;
  saveDomain: FormAction;
}): ReactNode {
  const { slug, domain, suggested } = label;
  const actions = (
    <>
      <Link href={withQuery("/upload/evaluations", { skill: slug })} className="button button-small">
        Import
      </Link>
      <ExportLinks skill={slug} />
    </>
  );
  return (
    <Card title="Domain and data" actions={actions}>
      <p>
        {domain
          ? `${domain}, ${suggested ? "suggested from the skill's text" : "set by a curator"}.`
          : "The skill's text suggests no domain."}{" "}
        <Link href="/models">Uplift by domain</Link>
      </p>
      {curates && (
        <ActionForm
          action={saveDomain}
          submit="Set domain"
          hidden={{ skill: slug }}
          buttonClass="button"
          className="mt-3 flex flex-wrap items-end gap-3"
        >
          <TextField
            label="Domain (empty for the suggestion)"
            name="domain"
            list="domains"
            defaultValue={suggested ? "" : (domain ?? "")}
          />
          <datalist id="domains">
            {DOMAINS.map((name) => (
              <option key={name} value={name} />
            ))}
          </datalist>
        </ActionForm>
      )}
    </Card>
  );
}
