import { useSearchParams } from "next/navigation";
import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import type { ActionResult } from "@/lib/api/action";
import { FIRST_PAGE, type ListPage, type ListQuery, PAGE_SIZES } from "@/lib/common/list";
import type { Cell } from "@/lib/decoding/write-csv";
import { changeAddress } from "./address";

/** A row, ready to be shown, searched and exported. */
export interface Line {
  id: string;
  /** Of its tick. */
  label?: string;
  cells: Record<string, ReactNode>;
  values: Cell[];
}

export interface Remote {
  load(query: ListQuery): Promise<ActionResult<ListPage<Line>>>;
  /** Another one means that the list has changed. */
  edition: unknown;
}

export interface Place {
  q: string;
  pageIndex: number;
  pageSize: number;
}

const TYPING_PAUSE_MS = 200;

/** A table's search and page, which the address keeps. */
export function usePlace(name: string): [Place, (change: Partial<Place>) => void] {
  const address = useSearchParams();
  const [place, setPlace] = useState<Place>(() => ({
    q: address.get(`${name}.q`) ?? "",
    pageIndex: Math.max(0, (Number.parseInt(address.get(`${name}.page`) ?? "", 10) || 1) - 1),
    pageSize: PAGE_SIZES.find((size) => String(size) === address.get(`${name}.size`)) ?? FIRST_PAGE.limit,
  }));
  const move = (change: Partial<Place>): void => {
    const { q, pageIndex, pageSize } = { ...place, ...change };
    setPlace({ q, pageIndex, pageSize });
    changeAddress({
      [`${name}.q`]: q,
      [`${name}.page`]: pageIndex > 0 ? pageIndex + 1 : null,
      [`${name}.size`]: pageSize === FIRST_PAGE.limit ? null : pageSize,
    });
  };
  return [place, move];
}

export interface Loaded extends ListPage<Line> {
  offset: number;
}

/** Any page but the first, from the server. The last that came stays while the next is on its way. */
export function useRemotePage(
  remote: Remote | undefined,
  { q, pageIndex, pageSize: limit }: Place,
): { page: Loaded | null; isBusy: boolean; error: string | null } {
  const offset = pageIndex * limit;
  const isWanted = Boolean(remote) && (q !== "" || offset > 0 || limit !== FIRST_PAGE.limit);
  const [state, setState] = useState({ page: null as Loaded | null, isBusy: false, error: null as string | null });
  const load = useEffectEvent((query: ListQuery) => (remote as Remote).load(query));
  const edition = remote?.edition;
  useEffect(() => {
    if (!isWanted) return;
    let isCurrent = true;
    setState((before) => ({ ...before, isBusy: true }));
    const timer = setTimeout(
      async () => {
        const result = await load({ q, offset, limit });
        if (!isCurrent) return;
        if (result.ok) setState({ page: { ...result.value, offset }, isBusy: false, error: null });
        else setState((before) => ({ ...before, isBusy: false, error: result.error }));
      },
      q ? TYPING_PAUSE_MS : 0,
    );
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [isWanted, q, offset, limit, edition]);
  return isWanted ? state : { page: null, isBusy: false, error: null };
}
