import { execFileSync, spawn } from "node:child_process";
import { chmodSync, chownSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { onTestFinished, vi } from "vitest";
import { findPgBouncer } from "@/scripts/programs.mjs";
import { account, freePort, runSql, startPostgres } from "../../support/postgres";
import { scratchFolder } from "../../support/server";

function sharedFolder(): string {
  const folder = scratchFolder();
  chmodSync(folder, 0o755);
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A PostgreSQL that takes only TLS, with a certificate for 127.0.0.1 from the authority in `ca`, and not from `otherCa`. */
export async function tlsPostgres(): Promise<{ url: string; ca: string; otherCa: string }> {
  const folder = sharedFolder();
  const file = (name: string): string => path.join(folder, name);
  const certify = (name: string, more = ""): unknown =>
    execFileSync(
      "openssl",
      `req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=${name} -keyout ${name}.key -out ${name}.crt${more}`.split(
        " ",
      ),
      { cwd: folder, stdio: "ignore" },
    );
  certify("ca");
  certify("other");
  certify("server", " -CA ca.crt -CAkey ca.key -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:false");
  const user = account();
  if (user) chownSync(file("server.key"), user.uid, user.gid);
  writeFileSync(file("hba"), "hostssl all all 127.0.0.1/32 trust\nhost postgres all 127.0.0.1/32 trust\n");
  const tls = { ssl: "on", ssl_cert_file: file("server.crt"), ssl_key_file: file("server.key"), hba_file: file("hba") };
  const cluster = await startPostgres({ fsync: "off", ...tls });
  onTestFinished(cluster.destroy);
  await runSql(cluster.url, "create database secured");
  return { url: cluster.url.replace(/postgres$/, "secured"), ca: file("ca.crt"), otherCa: file("other.crt") };
}

/** PgBouncer with its default settings, before the database at `url`. Gives the address to use instead. */
export async function pgBouncer(url: string): Promise<string> {
  const [folder, pooled] = [sharedFolder(), new URL(url)];
  const port = await freePort();
  writeFileSync(path.join(folder, "users"), `"${pooled.username}" ""\n`);
  writeFileSync(
    path.join(folder, "pgbouncer.ini"),
    `[databases]\n* = host=127.0.0.1 port=${pooled.port}\n[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = ${port}\nunix_socket_dir =\nauth_type = trust\nauth_file = users\n`,
  );
  const child = spawn(findPgBouncer() ?? "pgbouncer", ["pgbouncer.ini"], {
    ...account(),
    cwd: folder,
    stdio: "ignore",
  });
  onTestFinished(() => void child.kill("SIGKILL"));
  pooled.port = String(port);
  await vi.waitFor(() => runSql(pooled.href, "select 1"), { timeout: 20_000 });
  return pooled.href;
}
