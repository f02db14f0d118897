import { describe, expect, test } from "vitest";
import { currentInterface } from "./interface";
import { BREAKS } from "./interface-breaks";
import { keptJson, RELEASES, releasesSince } from "./releases";

const current = await currentInterface();

describe.each(RELEASES)("since release %s", (release) => {
  const parts = Object.keys(BREAKS).filter((part) => part !== "action" || releasesSince("0.2.0").includes(release));
  test.each(parts)("nothing has gone or narrowed in %s", (part) => {
    expect(BREAKS[part](keptJson(release, part), current[part])).toEqual([]);
  });
});
