import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { formatNumber, formatPercent } from "@/lib/common/format";
import { plural } from "@/lib/common/text";
import { CHARACTERS_PER_TOKEN, CLIENT_LISTINGS, type ClientListing, type Listing } from "@/lib/core/gate/listing";

const tokens = (characters: number): string => formatNumber(characters / CHARACTERS_PER_TOKEN);

function ClientLoad({ listing, client, size, budget, past }: ClientListing & { listing: Listing }): ReactNode {
  const share = budget === null ? 0 : size(listing) / budget;
  return (
    <li className="min-w-0">
      <p className="text-xs text-muted">{client}</p>
      <p className="tabular-nums">
        <span className="text-lg font-semibold">{tokens(size(listing))}</span> tokens{" "}
        {share > 1 && <Badge tone="fail">Over budget</Badge>}
      </p>
      <div className="my-1.5 h-1.5 overflow-hidden rounded-full border" aria-hidden="true">
        <div
          className={`h-full ${share > 1 ? "bg-fail" : "bg-accent"}`}
          style={{ width: `${100 * Math.min(1, share)}%` }}
        />
      </div>
      <p className="text-xs text-muted">
        {budget === null
          ? "It has no budget, and lists them all."
          : `${formatPercent(share)} of its budget of ${tokens(budget)}. Past that, ${past}.`}
      </p>
    </li>
  );
}

/** `which` ends the phrase "the N skills …". */
export function ListingCard({ listing, which }: { listing: Listing; which: string }): ReactNode {
  return (
    <Card
      title="Always loaded"
      hint={`What a client adds to every prompt with the ${plural(listing.skills, "skill")} ${which}, estimated at ${CHARACTERS_PER_TOKEN} characters a token. A person's own skills share the same budget.`}
    >
      <ul className="grid gap-x-6 gap-y-4 sm:grid-cols-3">
        {Object.values(CLIENT_LISTINGS).map((client) => (
          <ClientLoad key={client.client} listing={listing} {...client} />
        ))}
      </ul>
    </Card>
  );
}
