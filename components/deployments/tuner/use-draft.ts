import { useEffect, useState } from "react";
import { withQuery } from "@/components/ui/link";
import type { ServerAction } from "@/lib/api/action";
import { describeChanges, type Policy } from "@/lib/core/gate/policy";
import type { Preview } from "@/lib/gate/preview/preview-policy";

export interface Live {
  revision: number;
  policy: Policy;
}

interface NamedChange {
  name: string;
  change: object;
}

export interface DraftStart {
  name: string;
  live: Live;
  battery: string | undefined;
  preview: Preview;
  previewAction: ServerAction<NamedChange, Preview>;
  applyAction: ServerAction<NamedChange, Live>;
}

export interface Draft {
  policy: Policy;
  /** The revision that the edit began from. */
  base: Live;
  changes: string[];
  battery: string | undefined;
  preview: Preview;
  /** The preview's lists are of an earlier draft. */
  isStale: boolean;
  error: string | null;
  edit(change: Partial<Policy>): void;
  replay(battery: string | undefined): void;
  discard(): void;
  apply(reason: string): Promise<number | null>;
}

const SETTLE_MS = 180;
const UNREACHABLE = {
  ok: false,
  error: "The server could not be reached. Your changes are still here.",
  status: 0,
} as const;

/** A policy being edited, with its preview kept up to date a moment after each change. */
export function useDraft({ name, live, previewAction, applyAction, ...first }: DraftStart): Draft {
  const [base, setBase] = useState(live);
  const [policy, setPolicy] = useState({ ...live.policy, minQuality: first.preview.minQuality });
  const [battery, replay] = useState(first.battery);
  const [error, setError] = useState<string | null>(null);
  const wanted = JSON.stringify({ ...policy, battery, against: base.revision });
  const [shown, setShown] = useState({ of: wanted, preview: first.preview });
  const isStale = shown.of !== wanted;

  useEffect(() => {
    if (shown.of === wanted && shown.preview.queries.pending === 0) return;
    let isCurrent = true;
    const timer = setTimeout(async () => {
      const result = await previewAction({ name, change: JSON.parse(wanted) }).catch(() => UNREACHABLE);
      if (!isCurrent) return;
      if (result.ok) setShown({ of: wanted, preview: result.value });
      else setError(result.error);
    }, SETTLE_MS);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [name, wanted, shown, previewAction]);

  // Once the thumb has settled: browsers limit how often the address may change.
  const shownThreshold = shown.preview.minQuality === base.policy.minQuality ? null : shown.preview.minQuality;
  useEffect(() => {
    history.replaceState(null, "", withQuery(location.pathname, { minQuality: shownThreshold, battery }));
  }, [shownThreshold, battery]);

  return {
    policy,
    base,
    changes: describeChanges(base.policy, policy),
    battery,
    preview: shown.preview,
    isStale,
    error,
    replay,
    edit(change) {
      setError(null);
      setPolicy((before) => ({ ...before, ...change }));
    },
    discard() {
      setError(null);
      setPolicy(base.policy);
    },
    async apply(reason) {
      const change = { ...policy, revision: base.revision, reason: reason.trim() || undefined };
      const result = await applyAction({ name, change }).catch(() => UNREACHABLE);
      setError(result.ok ? null : result.error);
      if (!result.ok) return null;
      setBase(result.value);
      setPolicy(result.value.policy);
      return result.value.revision;
    },
  };
}
