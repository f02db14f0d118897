import { useEffect, useState } from "react";
import { addressQuery, changeAddress } from "@/components/ui/address";
import { callAction } from "@/components/ui/call-action";
import { keepUnsent, readUnsent } from "@/components/ui/unsent";
import type { ActionResult, ServerAction } from "@/lib/api/action";
import type { ListPage, ListQuery } from "@/lib/common/list";
import { DEFAULT_POLICY, describeChanges, type Policy } from "@/lib/core/gate/policy";
import { changeInWords } from "@/lib/core/gate/words";
import { toThousandths } from "@/lib/core/quality/quality";
import type { ListName, ListRequest, ListRows } from "@/lib/gate/preview/preview-list";
import type { Preview as PolicyPreview } from "@/lib/gate/preview/preview-policy";
import type { Reach } from "@/lib/machines/preview-reach";

type Preview = PolicyPreview & Reach;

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
  /** An earlier revision to start the draft from. */
  revert?: Live;
  listAction: ServerAction<ListRequest, ListPage<ListRows[ListName]>>;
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
  /** False until the page's scripts have loaded and taken up any unsent draft. */
  isRestored: boolean;
  error: string | null;
  reason: string;
  explain(reason: string): void;
  /** Loads more of one of the lists that are shown. */
  pages<List extends ListName>(list: List): (query: ListQuery) => Promise<ActionResult<ListPage<ListRows[List]>>>;
  edit(change: Partial<Policy>): void;
  replay(battery: string | undefined): void;
  discard(): void;
  apply(): Promise<number | null>;
}

const SETTLE_MS = 180;

type Unsent = Pick<Draft, "base" | "policy" | "reason">;

export const draftKey = (name: string): string => `draft of ${name}`;

/** A policy being edited, with its preview kept up to date a moment after each change. */
export function useDraft({ name, live, previewAction, applyAction, listAction, revert, ...first }: DraftStart): Draft {
  const [base, setBase] = useState(live);
  const [policy, setPolicy] = useState({ ...live.policy, minQuality: first.preview.minQuality });
  const [battery, replay] = useState(first.battery);
  const [error, setError] = useState<string | null>(null);
  const [reason, explain] = useState("");
  const [isRestored, setRestored] = useState(false);
  const wanted = JSON.stringify({ ...policy, battery, against: base.revision });
  const [shown, setShown] = useState({ of: wanted, preview: first.preview });
  const isStale = shown.of !== wanted;

  useEffect(() => {
    if (shown.of === wanted && shown.preview.queries.pending === 0) return;
    let isCurrent = true;
    const timer = setTimeout(async () => {
      const result = await callAction(previewAction, { name, change: JSON.parse(wanted) });
      if (!isCurrent) return;
      if (result.ok) setShown({ of: wanted, preview: result.value });
      else setError(result.error);
    }, SETTLE_MS);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [name, wanted, shown, previewAction]);

  // Back may bring this page from the router's cache, so the address is read here and not on the server.
  useEffect(() => {
    const address = addressQuery();
    const unsent = readUnsent<Unsent>(draftKey(name));
    const asked = Number(address.minQuality);
    const threshold = asked >= 0 && asked <= 1 && { minQuality: toThousandths(asked) / 1000 };
    if (revert && address.revert) {
      setPolicy(revert.policy);
      explain(`Back to revision ${revert.revision}`);
    } else if (unsent) {
      setBase(unsent.base);
      setPolicy({ ...DEFAULT_POLICY, ...unsent.policy, ...threshold });
      explain(unsent.reason);
    } else setPolicy({ ...live.policy, ...threshold });
    setRestored(true);
  }, [name]);

  const changes = describeChanges(base.policy, policy).map(changeInWords);
  const isEdited = changes.length > 0;
  useEffect(() => {
    if (isRestored) keepUnsent(draftKey(name), isEdited ? ({ base, policy, reason } satisfies Unsent) : null);
  }, [name, isRestored, isEdited, base, policy, reason]);

  // Once the thumb has settled: browsers limit how often the address may change.
  const threshold = policy.minQuality === base.policy.minQuality ? null : policy.minQuality;
  useEffect(() => {
    if (!isRestored) return;
    const settle = (): void => {
      clearTimeout(timer);
      changeAddress({ minQuality: threshold, battery, revert: null });
    };
    const timer = setTimeout(settle, SETTLE_MS);
    // A change of address cancels a navigation that is under way, so it goes before any click.
    document.addEventListener("click", settle, { capture: true, once: true });
    return () => {
      clearTimeout(timer);
      document.removeEventListener("click", settle, { capture: true });
    };
  }, [isRestored, threshold, battery]);

  return {
    policy,
    base,
    changes,
    battery,
    preview: shown.preview,
    isStale,
    isRestored,
    error,
    reason,
    explain,
    replay,
    pages: (list) => (query) =>
      callAction(listAction, { name, change: JSON.parse(shown.of), list, query }) as Promise<ActionResult<never>>,
    edit(change) {
      setError(null);
      setPolicy((before) => ({ ...before, ...change }));
    },
    discard() {
      setError(null);
      explain("");
      setPolicy(base.policy);
    },
    async apply() {
      const change = { ...policy, revision: base.revision, reason: reason.trim() || undefined };
      const result = await callAction(applyAction, { name, change });
      setError(result.ok ? null : result.error);
      if (!result.ok) return null;
      explain("");
      setBase(result.value);
      setPolicy(result.value.policy);
      return result.value.revision;
    },
  };
}
