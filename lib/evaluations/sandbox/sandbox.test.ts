import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import path from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { writeFiles } from "@/lib/quality/testing/good-skill";
import { requestedSettingsSchema } from "../settings";
import { BARE_PATH, scratch } from "../testing/local";
import { changedFiles, placeFiles } from "./files";
import { maskOf } from "./mask";
import { openSandbox } from "./sandbox";

const open = (settings: object = {}, PATH = BARE_PATH) =>
  openSandbox(requestedSettingsSchema.parse(settings), { env: { PATH } });

async function reach(settings: object) {
  const shelf = scratch();
  writeFiles(shelf, { "data/admin.key": "key", "tool.txt": "tool" });
  vi.stubEnv("SKILLGAUGE_DATA_DIR", path.join(shelf, "data"));
  const server = createServer((socket) => socket.on("error", () => {}).end()).listen(0, "127.0.0.1");
  onTestFinished(() => {
    server.close();
    vi.unstubAllEnvs();
  });
  await once(server, "listening");
  const sandbox = await open({ mounts: [shelf], ...settings });
  return sandbox.withWorkspace(async (other) => {
    await other.shell("echo mine > work.txt");
    return sandbox.withWorkspace(async (own) => {
      const can = async (script: string) => (await own.shell(script)).code === 0;
      return {
        mount: await can(`cat ${shelf}/tool.txt`),
        data: await can(`cat ${shelf}/data/admin.key`),
        otherTrial: await can(`cat ${other.folder}/work.txt`),
        port: await can(`exec 5<>/dev/tcp/127.0.0.1/${(server.address() as AddressInfo).port}`),
        writeToMount: await can(`touch ${shelf}/new`),
        startsEmpty: await can('test -z "$(find . ~ -mindepth 1)"'),
      };
    });
  });
}

test("the data folder, another trial and a loopback port are out of reach, as they are not without it", async () => {
  const walled = { mount: true, data: false, otherTrial: false, port: false, writeToMount: false, startsEmpty: true };
  expect(await reach({})).toEqual(walled);
  expect(await reach({ allowNetwork: true })).toEqual({ ...walled, port: true });
  expect(Object.values(await reach({ noSandbox: true }))).toEqual(Array(6).fill(true));
});

test("limits time, output and memory, and removes the workspace", async () => {
  const folder = await (await open({ memoryMb: 64 })).withWorkspace(async (workspace) => {
    expect((await workspace.shell("sleep 60 & sleep 60", { timeoutMs: 200 })).cut).toBe("out_of_time");
    const flood = await workspace.shell("yes", { outputBytes: 1000 });
    expect([flood.cut, flood.stdout.length]).toEqual(["too_much_output", 1000]);
    const fill = async (size: string) =>
      (await workspace.shell(`dd if=/dev/zero of=/dev/null bs=${size} count=1`)).code;
    expect([await fill("8M"), await fill("128M")]).toEqual([0, 1]);
    return workspace.folder;
  });
  expect(existsSync(folder)).toBe(false);
});

test("refuses with no sandbox, or a broken one, unless told", async () => {
  const bin = scratch();
  await expect(open({}, bin)).rejects.toThrow(/not on the PATH.*--no-sandbox/);
  writeFileSync(path.join(bin, "bwrap"), "#!/bin/sh\necho no namespaces >&2; exit 1", { mode: 0o755 });
  await expect(open({}, bin)).rejects.toThrow(/no namespaces.*--no-sandbox/);
  await expect(open({ noSandbox: true }, bin)).resolves.toBeDefined();
});

test("a link that a trial leaves is neither read nor written through", async () => {
  const outside = scratch();
  writeFiles(outside, { "private.txt": "private" });
  await (await open()).withWorkspace(async ({ shell, folder }) => {
    await shell(`ln -s ${outside}/private.txt file; ln -s ${outside} folder; mkfifo pipe`);
    const files = await changedFiles(folder, new Map(), maskOf([]));
    expect(files.map(({ content }) => content)).toEqual([
      `[a link to ${outside}/private.txt]`,
      `[a link to ${outside}]`,
    ]);
    await placeFiles(
      folder,
      ["file", "folder/private.txt"].map((name) => ({ path: name, bytes: Buffer.from("new") })),
    );
  });
  expect(readFileSync(path.join(outside, "private.txt"), "utf8")).toBe("private");
});

test("masks a credential in its common spellings, and where output was cut within it", () => {
  const secret = 'pa"ss/word-123';
  const mask = maskOf([secret, "true"]);
  expect(mask(`${secret} ${JSON.stringify(secret)} ${encodeURIComponent(secret)} true`)).toBe(
    '[***] "[***]" [***] true',
  );
  expect(mask(btoa(`${secret}\n`))).toMatch(/^\[\*\*\*\].{4}$/);
  expect(mask(`${"x".repeat(50)}${secret.slice(0, -1)}`, true)).toMatch(/^x+$/);
  expect(requestedSettingsSchema.safeParse({ passEnv: ["SKILLGAUGE_ADMIN_KEY"] }).success).toBe(false);
});

test("limits a workspace's disk, wherever it writes, and its processes", async () => {
  const sandbox = await open({ diskMb: 4, maxProcesses: 10 });
  for (const place of [".", "~", "/tmp", "/dev/shm"]) {
    await sandbox.withWorkspace(async ({ shell }) => {
      expect((await shell(`head -c 3M /dev/zero > ${place}/a`)).cut).toBeNull();
      expect((await shell(`head -c 3M /dev/zero > ${place}/b`)).cut).toBe("too_much_disk");
      expect(await shell(`test -s ${place}/a`)).toMatchObject({ code: 0, cut: null });
    });
  }
  await sandbox.withWorkspace(async ({ shell }) => {
    expect((await shell("touch /dev/new")).code).toBe(1);
    expect((await shell("head -c 6M /dev/zero > a; sleep 60")).cut).toBe("too_much_disk");
    expect((await shell("for n in $(seq 15); do sleep 60 & done; wait")).cut).toBe("too_many_processes");
  });
});

test("names AppArmor's setting where that is what refuses, and does not advise going without", async () => {
  const bin = scratch();
  const script = "#!/bin/sh\necho 'bwrap: setting up uid map: Permission denied' >&2; exit 1";
  writeFileSync(path.join(bin, "bwrap"), script, { mode: 0o755 });
  await expect(open({}, bin)).rejects.toThrow(/^(?!.*--no-sandbox).*kernel\.apparmor_restrict_unprivileged_userns/);
});
