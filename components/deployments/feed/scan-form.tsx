"use client";

import { useRouter } from "next/navigation";
import { type ChangeEvent, type ReactNode, useState } from "react";
import { Notice } from "@/components/ui/notice";
import { pageWords } from "@/components/ui/page-words";
import { skillPath } from "@/lib/common/skill-id";

export function ScanForm({ skill, version }: { skill: string; version: string }): ReactNode {
  const router = useRouter();
  const [error, setError] = useState<string | null>(null);
  const attach = async ({ target }: ChangeEvent<HTMLInputElement>): Promise<void> => {
    const body = target.files?.[0];
    if (!body) return;
    const response = await fetch(`/api/v1${skillPath(skill)}/scan?version=${version}`, { method: "PUT", body }).catch(
      () => null,
    );
    const problem = response?.ok ? null : await response?.json().catch(() => undefined);
    setError(
      problem === null ? null : pageWords(problem?.detail ?? "The server could not be reached.", problem?.field),
    );
    target.value = "";
    if (response?.ok) router.refresh();
  };
  return (
    <>
      <label className="button button-small cursor-pointer outline-accent has-focus-visible:outline-2">
        Attach a scan (SARIF)
        <input type="file" className="sr-only" onChange={attach} />
      </label>
      {error && (
        <div className="w-full">
          <Notice tone="fail">{error}</Notice>
        </div>
      )}
    </>
  );
}
