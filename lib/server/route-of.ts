import { readFileSync } from "node:fs";
import path from "node:path";
import { packageRoot } from "@/lib/common/settings/paths";

export const UNKNOWN_ROUTE = "other";

/** Names a path by the route that serves it, such as `/skills/[owner]/[name]`. There are few, whatever callers send. */
export function routeNamer(routes: string[] = builtRoutes()): (pathname: string) => string {
  const fixed = new Set(routes.filter((route) => !route.includes("[")));
  const patterns = routes
    .filter((route) => route.includes("[") && !route.includes("[..."))
    .map((route) => ({ route, pattern: new RegExp(`^${route.replaceAll(".", "\\.").replace(/\[\w+\]/g, "[^/]+")}$`) }));
  return (pathname) => {
    if (fixed.has(pathname)) return pathname;
    if (pathname.startsWith("/_next/")) return "/_next";
    return patterns.find(({ pattern }) => pattern.test(pathname))?.route ?? UNKNOWN_ROUTE;
  };
}

function builtRoutes(): string[] {
  try {
    return Object.values(
      JSON.parse(readFileSync(path.join(packageRoot(), ".next/app-path-routes-manifest.json"), "utf8")),
    );
  } catch {
    // Nothing is built under --dev.
    return [];
  }
}
