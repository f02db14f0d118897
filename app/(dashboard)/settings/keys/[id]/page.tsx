import type { Metadata } from "next";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { revokeKeyAction, rotateKeyAction, setTrustAction } from "@/app/_actions/settings";
import { viewer } from "@/app/_edge/viewer";
import { describeReach, KeyStanding } from "@/components/accounts/key-standing";
import { TrustPreviewTable } from "@/components/accounts/trust-preview";
import { ActionForm } from "@/components/ui/action-form";
import { Card } from "@/components/ui/card";
import { can } from "@/lib/accounts/access";
import { listKeys } from "@/lib/accounts/keys/list-keys";
import { plural } from "@/lib/common/text";
import { previewTrust } from "@/lib/curation/preview-trust";

export const metadata: Metadata = { title: "Key" };

export default async function KeyPage({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  const { db, actor } = await viewer("member");
  const { id } = await params;
  const key = (await listKeys(db, actor)).find((listing) => String(listing.id) === id && listing.manageable);
  if (!key) notFound();
  const isAdminKey = key.role === "admin" && key.hint !== null;
  const preview = can(actor, "curate") && !isAdminKey ? await previewTrust(db, actor, key.id) : null;
  return (
    <>
      <Card
        title={`Key ${key.id}: ${key.name}`}
        hint={`Role ${key.role}, made by ${key.madeBy ?? key.createdBy}. It has sent ${plural(key.runs, "run")}. Trust covers ${describeReach(key)}.`}
        actions={<KeyStanding listing={key} />}
      >
        {key.hint === null || key.revoked ? (
          <p className="text-muted">
            {key.revoked
              ? "It can write no more. Its past runs keep their trust."
              : "It stands for a person's uploads from these pages, and has no secret."}
          </p>
        ) : (
          <div className="flex flex-wrap items-start gap-3">
            <ActionForm
              action={rotateKeyAction}
              hidden={{ id }}
              submit="Rotate"
              buttonClass="button"
              confirm="The present secret will stop working at once."
            />
            {!isAdminKey && (
              <ActionForm
                action={revokeKeyAction}
                hidden={{ id }}
                submit="Revoke"
                buttonClass="button button-danger"
                confirm="Revoke this key for good? Its past runs keep their trust."
              />
            )}
          </div>
        )}
      </Card>
      {preview && (
        <Card
          title={`If you ${preview.trusted ? "trust" : "untrust"} this key`}
          hint="Trust applies to past runs and trials too, and can be changed back."
          flush
        >
          <TrustPreviewTable preview={preview} />
          <div className="border-t p-4">
            <ActionForm
              action={setTrustAction}
              hidden={{ id, trusted: String(preview.trusted) }}
              submit={preview.trusted ? "Trust this key" : "Untrust this key"}
            />
          </div>
        </Card>
      )}
    </>
  );
}
