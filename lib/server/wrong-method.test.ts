import { expect, test } from "vitest";
import { problemResponse } from "@/lib/api/problem";
import { ALL_OPERATIONS } from "./operations";
import { refuseWrongMethod } from "./wrong-method";

function answer(method: string, url: string) {
  try {
    return refuseWrongMethod(method, url);
  } catch (error) {
    return problemResponse(error);
  }
}

test("a wrong method is told the right ones", async () => {
  const refusal = answer("GET", "/api/v1/retrieve?a=b");
  expect([refusal.status, refusal.headers.get("allow")]).toEqual([405, "POST"]);
  expect((await refusal.json()).detail).toBe("This route takes POST, not GET.");
  expect(answer("GET", "/api/v1/evaluations/estimate").status).toBe(405);
});

test("every described operation, and whatever is no route, goes through", () => {
  for (const { method, path } of ALL_OPERATIONS)
    expect(answer(method, `/api/v1${path.replace(/\{\w+\}/g, "9")}`), path).toBeUndefined();
  for (const url of ["/api/health", "/api/v1/nothing", "/skills/a/b"]) expect(answer("HEAD", url)).toBeUndefined();
});
