"use client";

import { type ReactNode, useEffect, useState } from "react";
import { withQuery } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { ChangedFile, upload } from "@/components/ui/upload";
import { messageOf } from "@/lib/common/errors";
import type { Choice } from "@/lib/uploads/schemas";
import { MovesTable } from "./moves-table";
import { OverlapChoice } from "./overlap-choice";
import { ReadingFields } from "./reading-fields";
import { Counts, FirstRows, Refused, Section, Warnings } from "./report-parts";
import { StoredNotice, WHY_UNCOUNTED } from "./stored-notice";
import { type FileReport, type Query, type Settings, useLook } from "./use-look";

interface Props {
  kind: "runs" | "trials";
  /** Give the component a new key with each new body. */
  body: Blob | FormData;
  query: Query;
  replacing?: number;
  /** The chosen file is spent: stored, or changed on disk. */
  onSpent(): void;
}

const ROUTES = { runs: "/api/v1/uploads", trials: "/api/v1/evaluations/import" };

/** Shows how a chosen file is read and what it would do, and stores it when told to. */
export function FileReview({ kind, body, query: given, replacing, onSpent }: Props): ReactNode {
  const [settings, setSettings] = useState<Settings>({});
  const [choice, setChoice] = useState<Choice>({ replace: replacing });
  const [sending, setSending] = useState<{ progress?: number; stored?: FileReport; error?: unknown }>({});
  const query = { ...given, ...settings, map: settings.map && JSON.stringify(settings.map) };
  const isChosen = Boolean(choice.replace || choice.add);
  const plain = useLook(ROUTES[kind], body, sending.stored ? null : query);
  const chosen = useLook(ROUTES[kind], body, isChosen && !sending.stored ? { ...query, ...choice } : null);
  const error = sending.error ?? plain.error ?? chosen.error;
  const isSpent = Boolean(sending.stored) || error instanceof ChangedFile;
  useEffect(() => (isSpent ? onSpent() : undefined), [isSpent, onSpent]);

  const store = async (): Promise<void> => {
    setSending({ progress: 0 });
    try {
      const url = withQuery(ROUTES[kind], { ...query, ...choice });
      setSending({ stored: await upload<FileReport>(url, body, (progress) => setSending({ progress })) });
    } catch (failure) {
      setSending({ error: failure });
    }
  };

  const failure = error !== undefined && <Notice tone="fail">{messageOf(error)}</Notice>;
  if (sending.stored) {
    return (
      <div className="flex flex-col gap-4">
        <StoredNotice report={sending.stored} />
        <Warnings report={sending.stored} />
        <Refused report={sending.stored} />
      </div>
    );
  }
  if (!plain.report || isSpent) return failure || <progress aria-label="Reading the file" className="w-full" />;

  const report = chosen.report ?? plain.report;
  const { accepted, updated, duplicates, counting, tasks } = report;
  const isEmpty = accepted + updated + duplicates + (tasks?.accepted ?? 0) === 0;
  const { progress } = sending;
  const busy = plain.pending || chosen.pending || progress !== undefined;
  return (
    <div className="flex flex-col gap-5" aria-busy={busy}>
      <Counts report={report} />
      <OverlapChoice report={plain.report} replacing={replacing} choice={choice} choose={setChoice} />
      {accepted + updated > 0 && counting === 0 && (
        <Notice tone="warn">None of it would count today. {WHY_UNCOUNTED[kind]}</Notice>
      )}
      <Warnings report={report} />
      <Section title="How it is read">
        <ReadingFields
          report={plain.report}
          settings={settings}
          change={(change) => setSettings({ ...settings, ...change })}
        />
      </Section>
      <FirstRows report={report} />
      <Refused report={report} />
      {!isEmpty && (
        <Section title="What would move">
          <MovesTable moves={report.moves} />
        </Section>
      )}
      {failure}
      <div className="flex flex-wrap items-center gap-3 border-t pt-4">
        <button
          type="button"
          className="button button-primary"
          disabled={busy || isEmpty || Boolean(plain.error ?? chosen.error)}
          onClick={store}
        >
          {kind === "runs" ? "Upload runs" : "Import"}
        </button>
        {busy ? (
          <progress
            aria-label={progress === undefined ? "Reading the file" : "Uploading"}
            value={progress && progress < 1 ? progress : undefined}
          />
        ) : (
          <span className="text-muted">
            {isEmpty ? "No row can be stored as the file is read now." : "Nothing is stored yet."}
          </span>
        )}
      </div>
    </div>
  );
}
