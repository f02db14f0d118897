import { sql } from "drizzle-orm";
import { apiRoute } from "@/app/_edge/api-route";
import { AppError } from "@/lib/common/errors";
import { instance } from "@/lib/common/settings/instance";

export const GET = apiRoute({ access: "open" }, async ({ db }) => {
  if (instance.warmingUp)
    throw new AppError("unavailable", "Skillgauge is loading its search index.", { retryAfter: 2 });
  await db.execute(sql`select 1`);
  return { status: "ok" };
});
