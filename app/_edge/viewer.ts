import { cookies, headers } from "next/headers";
import { forbidden, notFound, redirect } from "next/navigation";
import { cache } from "react";
import { currentDatabase } from "@/db/connection";
import { can } from "@/lib/accounts/access";
import { visitor } from "@/lib/accounts/actor";
import { authenticate } from "@/lib/accounts/authenticate";
import type { Viewer } from "@/lib/accounts/viewer";
import type { Access } from "@/lib/api/access";
import { isAppError } from "@/lib/common/errors";
import { originOf, PATH_HEADER } from "@/lib/common/settings/instance";
import { storable } from "@/lib/common/text";

export type SearchParams = Promise<Record<string, string | string[] | undefined>>;

const currentViewer = cache(async (): Promise<Viewer & { path: string }> => {
  const sent = new Headers(await headers());
  // An action that replaced the session renders the page in the same request, whose header still names the old one.
  sent.set("cookie", (await cookies()).toString());
  const { db } = currentDatabase();
  const actor = await authenticate(db, sent).catch((error: unknown) => {
    if (isAppError(error) && error.kind === "unauthenticated") return visitor(false);
    throw error;
  });
  return { db, actor, origin: originOf(sent), path: sent.get(PATH_HEADER) ?? "/" };
});

/** Every page starts here. A visitor who may not see it goes to sign in; anyone else gets a 403. */
export async function viewer(access: Access): Promise<Viewer> {
  const { path, ...found } = await currentViewer();
  if (can(found.actor, access)) return found;
  if (found.actor.role === "visitor") redirect(`/sign-in?next=${encodeURIComponent(path)}`);
  forbidden();
}

/** A page's query as plain text, without empty values. */
export async function queryOf(searchParams: SearchParams): Promise<Record<string, string>> {
  const firsts = Object.entries(await searchParams).map(([name, value]) => [name, storable([value].flat()[0] ?? "")]);
  return Object.fromEntries(firsts.filter(([, value]) => value !== ""));
}

/** Next hands a page its path segments still encoded. */
export function segment(encoded: string): string {
  try {
    return storable(decodeURIComponent(encoded));
  } catch {
    return storable(encoded);
  }
}

export async function orNotFound<T>(lookup: Promise<T>): Promise<T> {
  try {
    return await lookup;
  } catch (error) {
    if (isAppError(error) && (error.kind === "not_found" || error.kind === "invalid")) notFound();
    throw error;
  }
}
