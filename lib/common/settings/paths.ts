import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";

/** The checkout or installed package. The launcher sets it, since bundled code cannot tell where it came from. */
export function packageRoot(): string {
  return process.env.SKILLGAUGE_ROOT ?? process.cwd();
}

export function packageVersion(): string {
  return JSON.parse(readFileSync(path.join(/* turbopackIgnore: true */ packageRoot(), "package.json"), "utf8")).version;
}

/** An installed package keeps its data in the home folder, where an upgrade leaves it alone. */
export function dataDir(): string {
  if (process.env.SKILLGAUGE_DATA_DIR) return path.resolve(/* turbopackIgnore: true */ process.env.SKILLGAUGE_DATA_DIR);
  const isCheckout = existsSync(path.join(/* turbopackIgnore: true */ packageRoot(), "lib"));
  return path.join(/* turbopackIgnore: true */ isCheckout ? packageRoot() : homedir(), ".skillgauge");
}

export function demoDir(): string {
  return path.join(/* turbopackIgnore: true */ dataDir(), "demo");
}

export function configFolder(): string {
  return process.env.XDG_CONFIG_HOME || path.join(/* turbopackIgnore: true */ homedir(), ".config");
}

/** Whether this is the small client that a server handed out, and not a checkout or the whole package. */
export function isInstalledClient(): boolean {
  return existsSync(path.join(/* turbopackIgnore: true */ packageRoot(), "skillgauge.cjs"));
}

export function clientFolder(): string {
  return isInstalledClient() ? packageRoot() : path.join(/* turbopackIgnore: true */ packageRoot(), "dist", "client");
}

/** The file that starts this command. */
export function launcher(): string {
  return path.join(
    /* turbopackIgnore: true */ packageRoot(),
    isInstalledClient() ? "skillgauge.cjs" : "bin/skillgauge.mjs",
  );
}
