import type { Access } from "@/lib/api/access";
import { AppError } from "@/lib/common/errors";
import { foldCase } from "@/lib/common/skill-id";
import type { Actor } from "./actor";

const curates = (actor: Actor): boolean => actor.role === "curator" || actor.role === "admin";

const RULES = {
  /** Health and the ways in. */
  open: { needs: "nothing", allows: () => true },
  /** Lists, skill pages, receipts and retrieval. */
  read: { needs: "a key or a sign-in, since this instance is private", allows: (actor) => actor.admitted },
  /** Sending runs, ratings and trials. */
  report: { needs: "a key or a sign-in", allows: (actor) => actor.role !== "visitor" },
  /** One's own account and keys. */
  member: { needs: "a signed-in person or a curator", allows: (actor) => actor.personId !== null || curates(actor) },
  /** With an owner: acting on that namespace's skills. Without: being an author at all. */
  author: {
    needs: "an author or a curator",
    allows: (actor, owner) =>
      curates(actor) || (actor.role === "author" && (owner === undefined || actor.owners.includes(foldCase(owner)))),
  },
  curate: { needs: "a curator", allows: curates },
  administer: { needs: "an admin", allows: (actor) => actor.role === "admin" },
} satisfies Record<Access, { needs: string; allows(actor: Actor, owner?: string): boolean }>;

/** The one place that decides who may do what. */
export function can(actor: Actor, access: Access, owner?: string): boolean {
  return RULES[access].allows(actor, owner);
}

export function permit(actor: Actor, access: Access, owner?: string): void {
  if (can(actor, access, owner)) return;
  const { needs } = RULES[access];
  if (actor.role === "visitor") {
    throw new AppError("unauthenticated", `This needs ${needs}. Sign in, or send "Authorization: Bearer KEY".`);
  }
  if (access === "author" && actor.role === "author") {
    throw new AppError("forbidden", `The namespace "${owner}" is not yours. A curator can grant it.`);
  }
  throw new AppError("forbidden", `This needs ${needs}, and your role is ${actor.role}.`);
}
