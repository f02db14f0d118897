import { createHash } from "node:crypto";
import { existsSync, mkdtempSync, rmSync, utimesSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { writeFiles } from "@/lib/quality/testing/good-skill";
import { releaseInstallLock } from "./install-lock";

test.each([
  ["this process's lock goes", { "meta.json": JSON.stringify({ pid: process.pid }) }, 30, false],
  ["a lock that is just being taken goes", {}, -30, false],
  ["another process's lock stays", { "meta.json": JSON.stringify({ pid: process.pid + 1 }) }, -30, true],
  ["an older lock of no known holder stays", {}, 30, true],
])("%s", (_, files, secondsOld, stays) => {
  const state = mkdtempSync(path.join(tmpdir(), "skillgauge-lock-"));
  onTestFinished(() => rmSync(state, { recursive: true }));
  const lock = path.join(
    state,
    "opencode/locks",
    `${createHash("sha1").update("npm-install:/config").digest("hex")}.lock`,
  );
  writeFiles(lock, { heartbeat: "", ...files });
  const time = Date.now() / 1000 - secondsOld;
  utimesSync(lock, time, time);
  releaseInstallLock("/config", state);
  expect(existsSync(lock)).toBe(stays);
});
