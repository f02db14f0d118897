import { describe, expect, test } from "vitest";
import { currentInterface } from "./interface";
import { BREAKS } from "./interface-breaks";
import { keptJson, RELEASES } from "./releases";

const current = await currentInterface();

describe.each(RELEASES)("since release %s", (release) => {
  test.each(Object.keys(BREAKS))("nothing has gone or narrowed in %s", (part) => {
    expect(BREAKS[part](keptJson(release, part), current[part])).toEqual([]);
  });
});
