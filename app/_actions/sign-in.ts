"use server";

import { headers } from "next/headers";
import { redirect } from "next/navigation";
import { setCookies } from "@/app/_edge/cookies";
import { fieldsOf, inputOf, serverAction } from "@/app/_edge/server-action";
import { claimInstance } from "@/lib/accounts/people/claim";
import { join } from "@/lib/accounts/people/join";
import { resetPassword } from "@/lib/accounts/sign-in/passwords";
import { type Cookies, signIn, signOut, startProviderSignIn } from "@/lib/accounts/sign-in/sessions";
import { localPath } from "@/lib/common/local-path";
import { sampleCredentials } from "@/lib/demo/sample-people";

async function proceed(cookies: Cookies, to: string): Promise<never> {
  await setCookies(cookies);
  redirect(to);
}

export const signInAction = serverAction("open", async ({ db }, form: FormData) => {
  return proceed(await signIn(db, await headers(), inputOf(form)), localPath(fieldsOf(form).next));
});

export const providerSignInAction = serverAction("open", async ({ db }, form: FormData) => {
  const { url, cookies } = await startProviderSignIn(db, await headers(), localPath(fieldsOf(form).next));
  return proceed(cookies, url);
});

export const sampleSignInAction = serverAction("open", async ({ db }, form: FormData) => {
  const { role, next } = fieldsOf(form);
  return proceed(await signIn(db, await headers(), await sampleCredentials(db, role)), localPath(next));
});

export const claimAction = serverAction("open", async ({ db }, form: FormData) => {
  await claimInstance(db, await headers(), inputOf(form));
  return proceed(await signIn(db, await headers(), inputOf(form)), "/today");
});

export const joinAction = serverAction("open", async ({ db }, form: FormData) => {
  await join(db, inputOf(form));
  return proceed(await signIn(db, await headers(), inputOf(form)), "/today");
});

export const resetAction = serverAction("open", async ({ db }, form: FormData) =>
  proceed(await resetPassword(db, await headers(), inputOf(form)), "/today"),
);

export const signOutAction = serverAction("open", async ({ db }, _: FormData) =>
  proceed(await signOut(db, await headers()), "/sign-in"),
);
