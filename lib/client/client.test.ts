import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { writeLocalFile } from "@/lib/common/settings/local-server";
import { demoDir } from "@/lib/common/settings/paths";
import { findServer, send } from "./client";

test("a refused key points at the demo when that has used the instance's address", async () => {
  const folder = await mkdtemp(path.join(tmpdir(), "skillgauge-client-"));
  onTestFinished(async () => {
    vi.unstubAllEnvs().unstubAllGlobals();
    await rm(folder, { recursive: true });
  });
  vi.stubEnv("SKILLGAUGE_DATA_DIR", folder).stubEnv("SKILLGAUGE_URL", undefined).stubEnv("SKILLGAUGE_KEY", undefined);
  vi.stubGlobal("fetch", async () => Response.json({ detail: "Unknown." }, { status: 401 }));
  const call = async () => send(await findServer(), "/skills");

  await writeLocalFile(folder, "server.url", "http://127.0.0.1:3000");
  await writeLocalFile(demoDir(), "server.url", "http://127.0.0.1:3001");
  await expect(call()).rejects.toThrow(/SKILLGAUGE_KEY\.$/);
  await writeLocalFile(demoDir(), "server.url", "http://127.0.0.1:3000");
  await expect(call()).rejects.toThrow(/If the demo is running at this address/);
  vi.stubEnv("SKILLGAUGE_KEY", "mistyped");
  await expect(call()).rejects.toThrow(/SKILLGAUGE_KEY\.$/);
});
