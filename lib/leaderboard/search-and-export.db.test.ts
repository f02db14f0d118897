import { parse as parseCsv } from "csv-parse/sync";
import { expect, test } from "vitest";
import { testDatabase } from "@/db/testing/database";
import { SYSTEM } from "@/lib/accounts/actor";
import { importSkills } from "@/lib/catalog/importing/import-skills";
import { catalogEntry } from "@/lib/catalog/testing/catalog";
import { leaderboard } from "@/lib/runs/testing/runs";
import { exportLeaderboard } from "./export-csv";
import { rankingQuerySchema } from "./schemas";

const t = testDatabase();

test("a whole id comes first, and the export has each row's rank and Overall, and the view's filters", async () => {
  const rivals = Array.from({ length: 12 }, (_, at) => catalogEntry(`pdf-${at}`, 1));
  await importSkills(t.db, SYSTEM, { catalog: { skills: [catalogEntry("pdf", 0.1), ...rivals] } }, { owner: "acme" });
  const query = { q: "Acme/PDF", sort: "default", model: "small" };
  const { skills } = await leaderboard(t.db, SYSTEM, query);
  expect([skills.length, skills[0].id]).toEqual([13, "acme/pdf"]);
  const csv = await new Response(await exportLeaderboard(t.db, SYSTEM, rankingQuerySchema.parse(query))).text();
  expect(parseCsv(csv, { columns: true, bom: true, cast: true })).toMatchObject(
    skills.map(({ id, blend, relevance }, at) => ({
      id,
      rank: at + 1,
      overall: blend * relevance,
      "filter.q": query.q,
      "filter.model": "small",
    })),
  );
});
