"use server";

import { headers } from "next/headers";
import { setCookies } from "@/app/_edge/cookies";
import { fieldsOf, inputOf, serverAction } from "@/app/_edge/server-action";
import { revokeKey, rotateKey } from "@/lib/accounts/keys/manage-keys";
import { INVITATION_DAYS, invite, withdrawInvitation } from "@/lib/accounts/people/invitations";
import { changePerson } from "@/lib/accounts/people/manage-people";
import { setPolicy } from "@/lib/accounts/policy";
import { changePassword, issuePasswordReset } from "@/lib/accounts/sign-in/passwords";
import { unchecked } from "@/lib/common/parse";
import { issueKey } from "@/lib/curation/issue-key";
import { grantNamespaces, setKeyTrust } from "@/lib/curation/trust";

const SHOWN_ONCE = "Copy the key now: it is shown only this once.";

export const changePasswordAction = serverAction(
  "member",
  async ({ db, actor }, form: FormData) => {
    await setCookies(await changePassword(db, actor, await headers(), inputOf(form)));
    return { message: "Changed. Your other sessions have ended." };
  },
  { readOnly: true },
);

export const createKeyAction = serverAction("member", async ({ db, actor }, form: FormData) => ({
  message: SHOWN_ONCE,
  copy: (await issueKey(db, actor, inputOf(form))).key,
}));

export const rotateKeyAction = serverAction("member", async ({ db, actor }, form: FormData) => ({
  message: `The old secret has stopped working. ${SHOWN_ONCE}`,
  copy: (await rotateKey(db, actor, fieldsOf(form).id)).key,
}));

export const revokeKeyAction = serverAction("member", async ({ db, actor }, form: FormData) => {
  await revokeKey(db, actor, fieldsOf(form).id);
});

export const setTrustAction = serverAction("curate", async ({ db, actor }, form: FormData) => {
  const { trusted } = await setKeyTrust(db, actor, fieldsOf(form).id, inputOf(form));
  return { message: `The key is now ${trusted ? "trusted" : "untrusted"}, and the scores have followed.` };
});

export const grantNamespacesAction = serverAction("curate", async ({ db, actor }, form: FormData) => {
  await grantNamespaces(db, actor, inputOf(form));
  return { message: "Saved." };
});

export const inviteAction = serverAction("administer", async ({ db, actor, origin }, form: FormData) => ({
  message: `Pass this link on. It admits one person, within ${INVITATION_DAYS} days.`,
  copy: (await invite(db, actor, origin, inputOf(form))).url,
}));

export const withdrawInvitationAction = serverAction("administer", ({ db, actor }, form: FormData) =>
  withdrawInvitation(db, actor, fieldsOf(form).id),
);

export const changePersonAction = serverAction("administer", ({ db, actor }, form: FormData) =>
  changePerson(db, actor, unchecked({ ...fieldsOf(form), keepKeys: form.getAll("keepKey") })),
);

export const resetLinkAction = serverAction("administer", async ({ db, actor, origin }, form: FormData) => ({
  message: "Pass this link on. It works once, for 24 hours.",
  copy: (await issuePasswordReset(db, actor, origin, inputOf(form))).url,
}));

export const setPolicyAction = serverAction("administer", async ({ db, actor }, form: FormData) => {
  // A form leaves out the boxes that are not ticked.
  await setPolicy(db, actor, { openSignUp: false, memberKeys: false, ...fieldsOf(form) });
  return { message: "Saved." };
});
