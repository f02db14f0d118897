import { type SQL, sql } from "drizzle-orm";
import type { Day } from "@/lib/common/days";
import { sha256 } from "@/lib/common/digest";
import type { RunningRollout } from "@/lib/core/gate/staging";

type Draw = Pick<RunningRollout, "id" | "share">;

/** What is given a version as a whole: one machine for one UTC day or, over MCP, one run. */
export type Unit = { machine: string; day: Day } | { run: string };

/** Whether a unit gets the new version. Stored runs are judged by this, so it must never change. */
export function isDrawn({ id, share }: Draw, unit: Unit): boolean {
  const name = "run" in unit ? `run ${unit.run}` : `${unit.day} ${unit.machine}`;
  return Number.parseInt(sha256(`${id} ${name}`).slice(0, 8), 16) < share * 2 ** 32;
}

/** `isDrawn`, over the columns `machine`, `day` and `run`. */
export function isDrawnSql({ id, share }: Draw): SQL {
  const text = sql`${`${id} `}::text || coalesce(day || ' ' || machine, 'run ' || run)`;
  return sql`(('x' || left(encode(sha256(convert_to(${text}, 'UTF8')), 'hex'), 8))::bit(32)::bigint < ${share * 2 ** 32}::float8)`;
}
