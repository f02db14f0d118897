import { drizzleAdapter } from "better-auth/adapters/drizzle";
import { APIError } from "better-auth/api";
import { betterAuth } from "better-auth/minimal";
import { genericOAuth } from "better-auth/plugins/generic-oauth";
import { LRUCache } from "lru-cache";
import { type Db, memoryOf } from "@/db/connection";
import { credentials, people, sessions, verifications } from "@/db/schema/accounts";
import { settingOnce } from "@/db/settings";
import { ADDRESS_HEADER } from "@/lib/common/settings/instance";
import { log } from "@/lib/common/settings/log";
import { newSecret } from "../secrets";
import { admitFromProvider, isDirectoryAddress, mayJoinFromProvider, OIDC_PROVIDER, oidcSettings } from "./oidc";
import { COOKIE_PREFIX, PASSWORD_LENGTH } from "./rules";

const SESSION_SECONDS = 14 * 86_400;
/** The origin comes from the request, so the instances kept for it must be few. */
const ORIGINS_KEPT = 8;

function providerPlugins(): ReturnType<typeof genericOAuth>[] {
  const oidc = oidcSettings();
  if (!oidc) return [];
  const { issuer, clientId, clientSecret } = oidc;
  const discoveryUrl = `${issuer}/.well-known/openid-configuration`;
  return [
    genericOAuth({
      config: [
        {
          providerId: OIDC_PROVIDER,
          discoveryUrl,
          clientId,
          clientSecret,
          scopes: ["openid", "email", "profile"],
          pkce: true,
          mapProfileToUser: (claims) => (isDirectoryAddress(oidc, { ...claims }) ? { emailVerified: true } : {}),
        },
      ],
    }),
  ];
}

// The return type is left to inference: better-auth derives its whole API from these options.
function create(db: Db, origin: string, secret: string) {
  return betterAuth({
    baseURL: origin,
    secret,
    database: drizzleAdapter(db, {
      provider: "pg",
      schema: { user: people, session: sessions, account: credentials, verification: verifications },
    }),
    emailAndPassword: {
      enabled: true,
      disableSignUp: true,
      minPasswordLength: PASSWORD_LENGTH.min,
      maxPasswordLength: PASSWORD_LENGTH.max,
      revokeSessionsOnPasswordReset: true,
    },
    // Local addresses are never verified, so an equal address proves nothing.
    account: { accountLinking: { enabled: false }, encryptOAuthTokens: true },
    // The job `forget-expired` does the cleaning up.
    verification: { storeIdentifier: "hashed", disableCleanup: true },
    session: { expiresIn: SESSION_SECONDS, disableSessionRefresh: true },
    advanced: { cookiePrefix: COOKIE_PREFIX, ipAddress: { ipAddressHeaders: [ADDRESS_HEADER] } },
    rateLimit: { enabled: false },
    telemetry: { enabled: false },
    onAPIError: { errorURL: `${origin}/sign-in` },
    // The message alone: the details can hold what was typed.
    logger: { level: "error", log: (_, message) => log.warn({ from: "sign-in" }, String(message)) },
    plugins: providerPlugins(),
    // Only a provider's sign-in makes a person through better-auth; `addPerson` makes the others.
    databaseHooks: {
      user: {
        create: {
          before: async (user) => {
            if (await mayJoinFromProvider(db, user)) return;
            const code = user.emailVerified ? "not_invited" : "address_not_verified";
            throw new APIError("FORBIDDEN", { code, message: code });
          },
          after: (user) => admitFromProvider(db, user),
        },
      },
    },
  });
}

export type Auth = ReturnType<typeof create>;

/** Sessions for one origin: cookies are secure where it is https. */
export async function authFor(db: Db, origin: string): Promise<Auth> {
  const byOrigin = memoryOf(db, "auth", () => new LRUCache<string, Auth>({ max: ORIGINS_KEPT }));
  const known = byOrigin.get(origin);
  if (known) return known;
  // In the database, so that every web process signs alike.
  const auth = create(db, origin, await settingOnce(db, "session-secret", newSecret()));
  byOrigin.set(origin, auth);
  return auth;
}
