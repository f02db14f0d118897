import { groupsOf } from "@/lib/core/delta/trial";
import type { LedgerRow } from "../ledger/ledger-rows";
import type { Upload } from "../upload";
import { contentOf, isSwapped, type Likeness } from "./likeness";

/** A row that has come, and an earlier upload's row that may be the same evidence. */
export interface Pair extends Likeness {
  row: LedgerRow;
  earlier: LedgerRow;
}

/**
 * `same`: one piece of evidence. `reread`: one piece, given otherwise, and the earlier reading stands. `contradicts`:
 * one piece, and the row is refused. `clash`: another run under a used id. `alike`: perhaps the same, and counted as new.
 */
export type Verdict = "same" | "reread" | "contradicts" | "clash" | "alike";
export type Judged = Pair & { verdict: Verdict };

const FEWEST_TELLING = 3;
const MOSTLY = 0.8;

const isEqual = (pair: Pair): boolean => pair.differing.length === 0;
const isInPlace = (pair: Pair): boolean => pair.row.place === pair.earlier.place;
const sharesId = ({ row, earlier }: Pair): boolean => row.keyId === earlier.keyId && row.rowId === earlier.rowId;
const validRows = (upload: Upload): number => upload.accepted + upload.updated + upload.duplicates + upload.conflicts;

/** Each row's closest partner, none of them taken twice. */
function pairedOff(pairs: Pair[]): Pair[] {
  const cost = (pair: Pair): number => (isEqual(pair) ? 0 : 4) + (sharesId(pair) ? 0 : 2) + (isInPlace(pair) ? 0 : 1);
  const [rows, places] = [new Set<LedgerRow>(), new Set<number>()];
  return pairs
    .toSorted((a, b) => cost(a) - cost(b))
    .filter(
      ({ row, earlier }) => !rows.has(row) && !places.has(earlier.place) && rows.add(row) && places.add(earlier.place),
    );
}

/** Whether the rows, taken together, are the earlier file again. `count` is how many have come in this part. */
function isAkin(equal: Pair[], earlier: Upload, count: number): boolean {
  const had = validRows(earlier);
  const telling = equal.filter((pair) => pair.weight > 0);
  const variety = groupsOf(telling, (pair) =>
    [pair.row.record.id === pair.earlier.record.id && pair.row.rowId, contentOf(pair.row.record)].join(),
  ).length;
  const isVaried = variety >= FEWEST_TELLING && 2 * variety >= telling.length;
  if (isVaried && 2 * telling.length >= Math.min(had, count)) return true;
  // Rows that say little more than pass or fail recur by chance, so the whole of the earlier file must be here.
  if (equal.length < had) return false;
  const unread = earlier.refused - earlier.conflicts;
  return unread > 0 ? count <= had + unread : count === had && equal.every(isInPlace);
}

/** Rows in the same order that differ in one column, as after a date order or a skill's name was mended. */
function lookAlikes(pairs: Pair[], earlier: Upload, upload: Upload, count: number): Pair[] {
  const isNamesake = earlier.name === upload.name;
  const alike = pairs.filter((pair) => {
    const [field, other] = pair.differing;
    if (!field) return isNamesake;
    if (!isInPlace(pair) || other || field === "id") return false;
    if (field === "at" && isSwapped(pair.earlier.record, pair.row.record)) return true;
    return pair.weight > 0 && (isNamesake || field === "skills");
  });
  return alike.length >= MOSTLY * Math.max(count, Math.min(validRows(earlier), 2 * count)) ? alike : [];
}

/** What the rows of one part are to those of one earlier upload. */
export function judge(
  candidates: Pair[],
  { earlier, upload, count, isTrusted }: { earlier: Upload; upload: Upload; count: number; isTrusted: boolean },
): Judged[] {
  const inPlace = pairedOff(candidates.filter(isInPlace));
  // One benchmark file may hold several models' results, of which the model given picks one.
  const isOtherModel = inPlace.some(
    ({ differing }) => differing.includes("model") && differing.includes("goalCompletion"),
  );
  const isSameFile = earlier.digest === upload.digest && !isOtherModel;
  const pairs = isSameFile ? inPlace : pairedOff(candidates);
  const akin = isSameFile || isAkin(pairs.filter(isEqual), earlier, count);
  const mayRefuse = isTrusted || earlier.keyId === upload.keyId;

  const verdictOf = (pair: Pair): Verdict | undefined => {
    if (sharesId(pair)) return pair.differing.includes("at") && !isSameFile ? "clash" : "same";
    if (isEqual(pair)) return akin || pair.weight > 1 ? "same" : undefined;
    if (isSameFile && upload.kind === "trials") return "reread";
    const hasSameId = pair.row.record.id === pair.earlier.record.id;
    const isMended = isSameFile || (akin && hasSameId && !pair.differing.includes("at"));
    return isMended && mayRefuse ? "contradicts" : undefined;
  };
  const judged = pairs.flatMap((pair) => {
    const verdict = verdictOf(pair);
    return verdict ? [{ ...pair, verdict }] : [];
  });
  if (judged.length > 0) return judged;
  return lookAlikes(pairs, earlier, upload, count).map((pair) => ({ ...pair, verdict: "alike" }));
}
