import { describe, expect, test } from "vitest";
import { loadCatalog } from "@/lib/catalog/load-catalog";
import { compositeOfSum, passesHardGate, weightedSum } from "@/lib/core/quality/quality";
import { findSkills } from "@/lib/decoding/skills/find-skills";
import { folderTree } from "@/lib/decoding/skills/folder-tree";
import { hasSharedData, sharedData } from "../support/shared-data";

describe.skipIf(!hasSharedData)("published skills", () => {
  test("all load, few are blocked, and nearly all stand clear of a hollow skill", async () => {
    const { skills, refused } = await loadCatalog(sharedData("skills"));
    expect([skills.length, refused]).toEqual([882, []]);
    expect(skills.filter(({ ratings }) => !passesHardGate(ratings)).length).toBeLessThanOrEqual(8);
    const composites = skills.map(({ ratings }) => compositeOfSum(weightedSum(ratings))).sort((a, b) => a - b);
    expect(composites[793] - composites[88]).toBeGreaterThanOrEqual(0.1);
    expect(composites[12]).toBeGreaterThan(0.6);
  });

  test.each([
    ["crlf", "CRLF"],
    ["description-over-1024", "over the limit of 1024"],
    ["invalid-yaml", "invalid YAML"],
    ["no-front-matter", "no front matter"],
  ])("each with %s loads with a warning that names it", async (folder, words) => {
    expect.hasAssertions();
    for await (const skill of findSkills(await folderTree(sharedData("malformed", folder)))) {
      expect(skill).toMatchObject({
        warnings: expect.arrayContaining([expect.stringContaining(words)]),
        document: { description: expect.stringMatching(/.{40}/) },
      });
    }
  });
});
