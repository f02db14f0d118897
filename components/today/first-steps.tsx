import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { Link } from "@/components/ui/link";
import type { FirstStep } from "@/lib/attention/today/first-steps";

export function FirstSteps({ steps }: { steps: FirstStep[] }): ReactNode {
  return (
    <Card title="First steps" hint="This list goes once there are both skills and runs." flush>
      <ol className="divide-y border-t">
        {steps.map(({ title, why, action, done }, at) => (
          <li key={title} className="flex flex-wrap items-center gap-x-4 gap-y-2 px-4 py-3">
            <div className="min-w-0 flex-1 basis-72">
              <p className="font-medium">
                {at + 1}. {title}
              </p>
              <p className="mt-0.5 text-xs text-muted">{why}</p>
            </div>
            {done ? (
              <Badge tone="pass">Done</Badge>
            ) : (
              <Link href={action.path} className="button button-small">
                {action.label}
              </Link>
            )}
          </li>
        ))}
      </ol>
    </Card>
  );
}
