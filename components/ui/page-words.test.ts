import { expect, test } from "vitest";
import { z } from "zod";
import { permit } from "@/lib/accounts/access";
import { visitor } from "@/lib/accounts/actor";
import { parse } from "@/lib/common/parse";
import { describeLimit } from "@/lib/common/settings/limits";
import { pageWords } from "./page-words";

function shown(fail: () => unknown, label?: string) {
  try {
    fail();
  } catch (error) {
    return pageWords(error.message, error.extra.field, label);
  }
}

test("a field's path becomes its label, or words", () => {
  const schema = z.object({ floors: z.array(z.object({ minQuality: z.number().max(1) })) });
  const tooBig = () => parse(schema, { floors: [{ minQuality: 2 }] });
  expect(shown(tooBig)).toBe("Floors, number 1, min quality: must be 1 or less");
  expect(shown(tooBig, "Threshold")).toBe("Threshold: must be 1 or less");
  expect(shown(() => parse(z.object({ a: z.number() }), { a: Number.NaN }))).toBe("A: must be a number");
});

test("no header, variable or system error code reaches a page", () => {
  expect(shown(() => permit(visitor(true), "curate"))).toMatch(/^This needs a curator. Sign in again in another tab/);
  expect(pageWords(describeLimit("nesting", "levels"))).toBe("32 levels");
  expect(pageWords("There is no sandbox (spawn bwrap ENOENT).")).toBe(
    "There is no sandbox (bwrap is not installed on the server).",
  );
  expect(pageWords("acme/pdf: has no version")).toBe("acme/pdf: has no version");
});
