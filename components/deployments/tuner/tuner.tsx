"use client";

import type { ReactNode } from "react";
import { standingAt } from "@/lib/core/gate/profile";
import { toThousandths } from "@/lib/core/quality/quality";
import type { BatterySummary } from "@/lib/gate/battery/saved-batteries";
import type { HeldBack } from "@/lib/gate/preview/held-back";
import { ListingCard } from "../listing-card";
import { ApplyBar } from "./apply-bar";
import { Effects } from "./effects";
import { type BindException, ExceptionsCard } from "./exceptions-card";
import { MachinesCard } from "./machines-card";
import { AnswersCard, QueriesCard } from "./queries-card";
import { RolloutsCard } from "./rollouts-card";
import { RulesCard } from "./rules-card";
import { ServedChangeCards } from "./served-changes";
import { HeldCard, LopsidedCard, MoversCard, PendingCard } from "./skill-lists";
import { ThresholdCard } from "./threshold-card";
import { type DraftStart, useDraft } from "./use-draft";

export function Tuner({
  batteries,
  heldBack,
  bindExceptionAction,
  ...start
}: DraftStart & { batteries: BatterySummary[]; heldBack: HeldBack; bindExceptionAction: BindException }): ReactNode {
  const draft = useDraft(start);
  const { profile } = draft.preview;
  const standing = standingAt(profile, toThousandths(draft.policy.minQuality));
  return (
    // An edit made before the draft is restored would be lost.
    <fieldset disabled={!draft.isRestored} className="contents">
      <div className="grid gap-5 xl:grid-cols-[minmax(0,1fr)_15rem]">
        <ThresholdCard draft={draft} />
        <Effects standing={standing} source={draft.battery ? "Battery queries" : "Past calls"} />
      </div>
      <ApplyBar name={start.name} draft={draft} standing={standing} />
      <ListingCard listing={standing.listing} which="that this policy admits and that can be installed" />
      <div className="grid gap-5 lg:grid-cols-2">
        <MoversCard draft={draft} standing={standing} />
        <QueriesCard name={start.name} draft={draft} standing={standing} batteries={batteries} />
      </div>
      <ServedChangeCards draft={draft} />
      <AnswersCard draft={draft} />
      <div className="grid items-start gap-5 lg:grid-cols-2">
        <div className="flex min-w-0 flex-col gap-5">
          <HeldCard draft={draft} held={heldBack.held} />
          <LopsidedCard draft={draft} />
          {heldBack.pending.total > 0 && <PendingCard draft={draft} pending={heldBack.pending} />}
        </div>
        <div className="flex min-w-0 flex-col gap-5">
          <RulesCard draft={draft} />
          <MachinesCard draft={draft} />
          <RolloutsCard draft={draft} />
          <ExceptionsCard bindExceptionAction={bindExceptionAction} draft={draft} />
        </div>
      </div>
    </fieldset>
  );
}
