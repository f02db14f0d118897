/** What a route, a page or an action asks of its caller. `lib/accounts/access.ts` says who has each. */
export type Access = "open" | "read" | "report" | "member" | "author" | "curate" | "administer";
