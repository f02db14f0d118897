import { ceilingOfVersion, type Gate, NEVER } from "@/lib/core/gate/gate";
import { addListing, type Listing, noListing } from "@/lib/core/gate/listing";
import { feedName } from "../feed/archive";
import { memoFor, type Snapshot } from "../snapshot/snapshot";

/** By ceiling. Summed from a threshold up, they give the listing of the versions that are served at that threshold. */
export function listingSteps(snapshot: Snapshot, gate: Gate): ReadonlyMap<number, Listing> {
  return memoFor(snapshot, { ...gate, policy: { ...gate.policy, minQuality: 0 } }, "listing", () => {
    const steps = new Map<number, Listing>();
    const add = (ceiling: number, listing: Listing, sign: 1 | -1): void => {
      steps.set(ceiling, addListing(steps.get(ceiling) ?? noListing(), listing, sign));
    };
    for (const skill of snapshot.skills) {
      if (!skill) continue;
      // Up to here a newer version is served instead.
      let covered = NEVER;
      for (const version of skill.versions) {
        const ceiling = ceilingOfVersion(gate, skill, version);
        if (ceiling <= covered) continue;
        if (version.descriptionLength != null) {
          const listing = { skills: 1, names: feedName(skill.id).length, descriptions: version.descriptionLength };
          add(ceiling, listing, 1);
          if (covered !== NEVER) add(covered, listing, -1);
        }
        covered = ceiling;
      }
    }
    return steps;
  });
}
