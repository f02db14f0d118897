import { existsSync, lstatSync, readlinkSync, realpathSync } from "node:fs";
import path from "node:path";

export const INSIDE = { work: "/workspace", home: "/home/agent", tmp: "/tmp", shm: "/dev/shm", bin: "/opt/bin" };

const SYSTEM_FOLDERS = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64"];
/** Only what programs need in order to start: the rest of /etc may hold secrets. */
const SYSTEM_FILES = [
  "alternatives",
  "ld.so.cache",
  "localtime",
  "fonts",
  "ssl/certs",
  "ssl/openssl.cnf",
  "pki/ca-trust",
];
const NETWORK_FILES = ["resolv.conf", "hosts", "nsswitch.conf"];

export interface Mount {
  from: string;
  to: string;
}

export interface Walls {
  allowNetwork: boolean;
  /** Read-only. */
  mounts: Mount[];
  /** Folders to cover, should they lie within one that is mounted. */
  hidden: string[];
}

export const isWithin = (folder: string, file: string): boolean =>
  file === folder || file.startsWith(folder.endsWith(path.sep) ? folder : folder + path.sep);

function covers(hidden: string[], mounts: Mount[]): string[] {
  const folders = hidden.filter((folder) => existsSync(folder)).map((folder) => realpathSync(folder));
  const places = mounts.flatMap(({ from, to }) =>
    folders
      .filter((folder) => folder !== from && isWithin(from, folder))
      .map((folder) => path.join(to, path.relative(from, folder))),
  );
  const outermost = places.filter((place) => !places.some((other) => other !== place && isWithin(other, place)));
  return [...new Set(outermost)].flatMap((place) => ["--tmpfs", place, "--remount-ro", place]);
}

/** bubblewrap's arguments for a workspace whose `work`, `home`, `tmp`, `shm` and `bin` folders lie in `root`. */
export function bubblewrapArgs(root: string, { allowNetwork, mounts, hidden }: Walls): string[] {
  const present = SYSTEM_FOLDERS.filter((folder) => existsSync(/* turbopackIgnore: true */ folder));
  const links = present.filter((folder) => lstatSync(folder).isSymbolicLink());
  const system = present.filter((folder) => !links.includes(folder)).map((from) => ({ from, to: from }));
  const readOnly = [...system, ...mounts];
  const etc = [...SYSTEM_FILES, ...(allowNetwork ? NETWORK_FILES : [])].map((name) => `/etc/${name}`);
  return [
    ["--unshare-all", "--unshare-user", "--uid", "1000", "--gid", "1000", "--cap-drop", "ALL"],
    ["--die-with-parent", "--new-session", "--hostname", "sandbox", "--proc", "/proc", "--dev", "/dev"],
    allowNetwork ? ["--share-net"] : [],
    (["work", "home", "tmp", "shm"] as const).flatMap((name) => ["--bind", path.join(root, name), INSIDE[name]]),
    ["--ro-bind", path.join(root, "bin"), INSIDE.bin, "--ro-bind", path.join(root, "passwd"), "/etc/passwd"],
    readOnly.flatMap(({ from, to }) => ["--ro-bind", from, to]),
    links.flatMap((link) => ["--symlink", readlinkSync(link), link]),
    etc.flatMap((file) => ["--ro-bind-try", file, file]),
    covers(hidden, readOnly),
    // Whatever can be written then lies in `root`, where it is measured.
    ["--remount-ro", "/dev", "--remount-ro", "/", "--chdir", INSIDE.work, "--"],
  ].flat();
}
