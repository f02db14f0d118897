import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";

const FAULTS_SHOWN = 5;

export function Lines({ texts }: { texts: string[] }): ReactNode {
  return texts.map((text) => (
    <p key={text} className="wrap-anywhere">
      {text}
    </p>
  ));
}

/** Why a run could not go on, and what broke on the way. */
export function RunNotices({ stopped, faults }: { stopped: string | null; faults: string[] }): ReactNode {
  return (
    <>
      {stopped && (
        <Notice tone="fail" title="It could not be evaluated">
          <Lines texts={[stopped]} />
        </Notice>
      )}
      {faults.length > 0 && (
        <Notice tone="warn" title="Some steps broke. Resuming tries them again">
          <Lines texts={faults.slice(0, FAULTS_SHOWN)} />
        </Notice>
      )}
    </>
  );
}
