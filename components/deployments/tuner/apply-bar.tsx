import { type FormEvent, type ReactNode, useState, useTransition } from "react";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { keepUnsent } from "@/components/ui/unsent";
import { plural } from "@/lib/common/text";
import type { Standing } from "@/lib/core/gate/profile";
import { describeFeed } from "./served-changes";
import { type Draft, draftKey } from "./use-draft";

/** Follows the slider, for the keyboard and so as never to cover it. It stays in view while there is something to apply. */
export function ApplyBar({ name, draft, standing }: { name: string; draft: Draft; standing: Standing }): ReactNode {
  const [applied, setApplied] = useState<number | null>(null);
  const [isSaving, startSaving] = useTransition();
  const isOvertaken = draft.preview.revision > draft.base.revision;
  const { counts, queries } = draft.preview;
  // Only the server knows what the feed would do, and nothing is applied before that has been shown.
  const isUnseen = draft.isStale && !draft.error;
  const beyond = [
    counts.versions > 0 && `${plural(counts.versions, "skill")} in another version.`,
    queries.changed > 0 && `${plural(queries.changed, "query", "queries")} with another answer.`,
    `Feed: ${describeFeed(counts) || "no change"}.`,
  ];
  const apply = (event: FormEvent): void => {
    event.preventDefault();
    startSaving(async () => {
      setApplied(await draft.apply());
    });
  };
  const isStuck = draft.changes.length > 0 || draft.error !== null || applied !== null;
  return (
    <div
      data-stuck={isStuck || undefined}
      className="top-2 z-20 flex min-h-16 flex-col justify-center gap-2 rounded-lg border bg-surface p-3 data-stuck:sticky data-stuck:border-accent/40 data-stuck:shadow-lg"
    >
      {!isStuck && (
        <p className="text-muted">Nothing to apply. Move the slider or change a rule to see what it would do.</p>
      )}
      {(draft.error || isOvertaken) && (
        <Notice tone="fail">
          {draft.error ?? "Someone else has changed this policy since you opened it."}{" "}
          <a href={`/deployments/${name}`} className="link" onClick={() => keepUnsent(draftKey(name), null)}>
            Start again from the live policy
          </a>
        </Notice>
      )}
      {draft.changes.length > 0 ? (
        <form onSubmit={apply} className="flex flex-wrap items-center gap-x-3 gap-y-2">
          <div className="min-w-0 flex-2 basis-64">
            <p className="line-clamp-2 font-medium tabular-nums wrap-anywhere">{draft.changes.join("; ")}</p>
            <p className="text-xs text-muted tabular-nums">
              Not applied yet: {plural(standing.leaving, "skill")} out, {plural(standing.entering, "skill")} in,{" "}
              {plural(standing.callsLost, "call")} lost.{" "}
              {draft.isStale ? "Feed: not worked out yet." : beyond.filter(Boolean).join(" ")}
            </p>
          </div>
          <input
            aria-label="Reason for the change"
            placeholder="Reason (optional)"
            maxLength={1000}
            value={draft.reason}
            onChange={(event) => draft.explain(event.target.value)}
            className="input flex-1 basis-32"
          />
          <button type="button" className="button" onClick={draft.discard}>
            Discard
          </button>
          <button type="submit" className="button button-primary" disabled={isSaving || isUnseen} aria-busy={isSaving}>
            Apply
          </button>
        </form>
      ) : (
        applied && (
          <div role="status" className="flex items-center justify-between gap-3">
            <p>
              <span className="font-semibold text-pass">✓ Revision {applied} is live.</span> Retrieval and the feed
              follow it now. <Link href={`/deployments/${name}/history`}>History and revert</Link>
            </p>
            <button type="button" className="button button-small" onClick={() => setApplied(null)}>
              Close
            </button>
          </div>
        )
      )}
    </div>
  );
}
