import { expect, test } from "vitest";
import { rateWithBaseline } from "./baseline";
import { keptJson, releasesSince } from "./releases";

const compositeOf = async (files) => (await rateWithBaseline(files, "--json")).json().quality.composite;

test.each(releasesSince("0.2.0"))("a baseline that release %s wrote still accepts its finding", async (release) => {
  const files = keptJson(release, "baseline");
  expect(await compositeOf(files)).toBeGreaterThan(await compositeOf({ ...files, "baseline.json": '{"skills": []}' }));
});
