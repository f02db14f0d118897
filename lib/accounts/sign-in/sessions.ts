import { isAPIError } from "better-auth/api";
import { eq } from "drizzle-orm";
import { z } from "zod";
import type { Db } from "@/db/connection";
import { people } from "@/db/schema/accounts";
import { AppError } from "@/lib/common/errors";
import type { Input } from "@/lib/common/parse";
import { parse } from "@/lib/common/parse";
import { originOf } from "@/lib/common/settings/instance";
import type { Actor } from "../actor";
import { actorOfPerson } from "../person";
import { countingFailures } from "../rate-limits";
import { authFor } from "./auth";
import { OIDC_PROVIDER, oidcSettings } from "./oidc";
import { emailSchema, PASSWORD_LENGTH } from "./rules";

/** The `Set-Cookie` values that the reply must carry. */
export type Cookies = string[];

/** Turns better-auth's refusal into ours, and lets a failure through. */
export function refusedAs(refusal: AppError): (error: unknown) => never {
  return (error) => {
    throw isAPIError(error) && error.statusCode < 500 ? refusal : error;
  };
}

/** The role is read afresh each time, so a change or a disabling applies at once. */
export async function actorOfSession(db: Db, headers: Headers): Promise<Actor | null> {
  const session = await (await authFor(db, originOf(headers))).api.getSession({ headers });
  const [person] = session ? await db.select().from(people).where(eq(people.id, session.user.id)) : [];
  return person && !person.disabled ? actorOfPerson(person) : null;
}

const signInSchema = z.object({ email: emailSchema, password: z.string().max(PASSWORD_LENGTH.max) });

export async function signIn(db: Db, headers: Headers, input: Input<typeof signInSchema>): Promise<Cookies> {
  const body = parse(signInSchema, input);
  const auth = await authFor(db, originOf(headers));
  const signedIn = await countingFailures(headers, body.email, () =>
    auth.api
      .signInEmail({ body, headers, returnHeaders: true })
      .catch(refusedAs(new AppError("unauthenticated", "The email or the password is wrong."))),
  );
  const [person] = await db.select().from(people).where(eq(people.email, body.email));
  if (person?.disabled) throw new AppError("forbidden", "An admin has disabled this account.");
  return signedIn.headers.getSetCookie();
}

export async function signOut(db: Db, headers: Headers): Promise<Cookies> {
  const auth = await authFor(db, originOf(headers));
  return (await auth.api.signOut({ headers, returnHeaders: true })).headers.getSetCookie();
}

/** Where to send the browser to sign in with the identity provider. */
export async function startProviderSignIn(
  db: Db,
  headers: Headers,
  next: string,
): Promise<{ url: string; cookies: Cookies }> {
  if (!oidcSettings()) throw new AppError("not_found", "No identity provider is configured.");
  const auth = await authFor(db, originOf(headers));
  const started = await auth.api
    .signInSocial({
      body: { provider: OIDC_PROVIDER, callbackURL: originOf(headers) + next, errorCallbackURL: "/sign-in" },
      headers,
      returnHeaders: true,
    })
    .catch(
      refusedAs(new AppError("unavailable", "The identity provider did not answer. Check SKILLGAUGE_OIDC_ISSUER.")),
    );
  return { url: started.response.url ?? "/sign-in", cookies: started.headers.getSetCookie() };
}
