import type { ComponentProps, ReactNode } from "react";
import { callAction } from "@/components/ui/call-action";
import { DataTable } from "@/components/ui/data-table";
import type { ServerAction } from "@/lib/api/action";
import type { ListPage } from "@/lib/common/list";
import type { FeedListRequest, FeedRow } from "@/lib/gate/feed/feed-list";

export interface FeedListProps {
  name: string;
  first: ListPage<FeedRow>;
  listAction: ServerAction<FeedListRequest, ListPage<FeedRow>>;
}

type Props = FeedListProps &
  Pick<FeedListRequest, "list"> &
  Pick<ComponentProps<typeof DataTable<FeedRow>>, "label" | "columns" | "tick">;

export function FeedTable({ name, list, first, listAction, ...table }: Props): ReactNode {
  return (
    <DataTable {...table} {...first} name={list} load={(query) => callAction(listAction, { name, list, query })} />
  );
}
