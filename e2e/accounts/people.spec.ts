import { OAuth2Server } from "oauth2-mock-server";
import { callAction } from "../support/actions";
import { actWithKey, expect, expectAccessible, test } from "../support/browser";
import { ADMIN_KEY } from "../support/server";

const PASSWORD = "a-test-password";

async function submit(page, fields, button) {
  for (const [label, value] of Object.entries(fields)) await page.getByLabel(label, { exact: true }).fill(value);
  await page.getByRole("button", { name: button, exact: true }).click();
}

async function signOut(page, url) {
  await page.goto(`${url}/settings`, { waitUntil: "networkidle" });
  await page.getByRole("button", { name: "Sign out" }).click();
  await expect(page).toHaveURL(/sign-in/);
}

const secretShown = (page) => page.getByRole("status").locator("pre").innerText();

test("claim, invite, sign in, make a key, send a run with it, trust it, revoke it", async ({ page, server }) => {
  page.on("dialog", (dialog) => dialog.accept());
  await page.goto(`${server.url}/sign-in`);
  await page.getByRole("link", { name: "Claim it" }).click();
  await expect(page.getByLabel("Admin key")).toBeVisible();
  await expectAccessible(page);
  await submit(
    page,
    { "Admin key": ADMIN_KEY, Name: "Admin", Email: "admin@example.com", Password: PASSWORD },
    "Claim",
  );
  await expect(page).toHaveURL(/\/today$/);
  await page.goto(`${server.url}/claim`);
  await expect(page.getByText("You are signed in as admin@example.com")).toBeVisible();
  await page.goto(`${server.url}/sign-in?next=//elsewhere.invalid`);
  await expect(page.getByRole("link", { name: "Continue" })).toHaveAttribute("href", /^\/(?!\/)/);
  await page.getByRole("link", { name: "Settings" }).click();
  await page.getByRole("link", { name: "People" }).click();
  await submit(page, { "Namespaces (optional)": "acme" }, "Make link");
  const invitation = await secretShown(page);
  await expectAccessible(page);
  await signOut(page, server.url);

  await page.goto(invitation);
  await submit(page, { Name: "Author", Email: "author@example.com", Password: PASSWORD }, "Join");
  await expect(page.getByRole("heading", { name: "Today" })).toBeVisible();
  await signOut(page, server.url);
  await page.goto(invitation);
  await expect(page.getByText("has been used")).toBeVisible();

  await page.goto(`${server.url}/settings/keys`);
  await submit(page, { Email: "author@example.com", Password: "not the password" }, "Sign in");
  await expect(page.getByText("The email or the password is wrong.")).toBeVisible();
  await submit(page, { Password: PASSWORD }, "Sign in");
  await submit(page, { Name: "Build server" }, "Make key");
  const key = await secretShown(page);
  await expectAccessible(page);
  const send = () => server.api("/executions", { key, json: { skill: "acme/pdf", success: true } });
  expect((await send()).body.accepted).toBe(1);
  await server.api("/aggregations", { method: "POST" });
  await page.goto(`${server.url}/skills/acme/pdf`);
  await expect(page.locator('[data-fact="Untrusted runs"] dd')).toHaveText("1");

  await page.goto(`${server.url}/settings/keys`);
  await expect(page.getByText(key)).toHaveCount(0);
  await page.getByRole("link", { name: "Build server" }).click();
  await page.getByRole("button", { name: "Revoke" }).click();
  await expect(page.getByText("It can write no more.")).toBeVisible();
  expect((await send()).status).toBe(401);
  const keyPage = page.url();

  const reset = (await server.cli(["reset-password", "admin@example.com"])).stdout.trim();
  await page.goto(reset);
  await submit(page, { "New password": "another-test-password" }, "Set password");
  await expect(page.getByRole("link", { name: "Curate" })).toBeVisible();
  expect(
    (
      await callAction(server.url, "resetAction", {
        token: new URL(reset).searchParams.get("token"),
        password: PASSWORD,
      })
    ).status,
  ).toBe(403);
  await page.goto(keyPage);
  await expect(page.getByRole("row", { name: /acme\/pdf/ })).toContainText("75");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Trust this key" }).click();
  await expect(page.getByText("The key is now trusted")).toBeVisible();
  expect((await server.api("/skills/acme/pdf")).body.executionScore).toBe(75);

  await page.goto(`${server.url}/settings`, { waitUntil: "networkidle" });
  await submit(page, { "Current password": "another-test-password", "New password": PASSWORD }, "Change password");
  await expect(page.getByText("Changed. Your other sessions have ended.")).toBeVisible();

  await page.goto(`${server.url}/curate/audit?action=key`);
  await expect(page.getByRole("row", { name: /key\.trust/ })).toContainText("admin@example.com");
  await expectAccessible(page);
});

for (const [proof, claims, env] of [
  ["a verified address", { email_verified: true }, {}],
  ["an address in its own domain", {}, { SKILLGAUGE_OIDC_EMAIL_DOMAINS: "example.com" }],
] as const)
  test(`an identity provider signs in whoever was invited at ${proof}, and nobody else`, async ({
    page,
    startServer,
  }) => {
    const provider = new OAuth2Server();
    await provider.issuer.keys.generate("RS256");
    await provider.start(0, "127.0.0.1");
    provider.issuer.url = `http://127.0.0.1:${provider.address().port}`;
    provider.service.on("beforeTokenSigning", (token) =>
      Object.assign(token.payload, { sub: "1", name: "Member", email: "member@example.com", ...claims }),
    );
    try {
      const server = await startServer({
        SKILLGAUGE_OIDC_ISSUER: provider.issuer.url,
        SKILLGAUGE_OIDC_CLIENT_ID: "skillgauge",
        SKILLGAUGE_OIDC_CLIENT_SECRET: "secret",
        ...env,
      });
      await page.goto(`${server.url}/settings`, { waitUntil: "networkidle" });
      await page.getByRole("button", { name: "Continue with single sign-on" }).click();
      await expect(page.getByText("joining needs an invitation to your address")).toBeVisible();
      await page.goto(
        (await server.api("/invitations", { json: { email: "member@example.com", role: "curator" } })).body.url,
      );
      await page.getByRole("button", { name: "Join with single sign-on" }).click();
      await page.getByRole("link", { name: "Settings" }).click();
      await expect(page.getByRole("heading", { name: "member@example.com" })).toBeVisible();
      await expect(page.getByText("curator", { exact: true })).toBeVisible();
    } finally {
      await page.close();
      await provider.stop();
    }
  });

test("the demo lets a visitor look around as a curator", async ({ page, demo }) => {
  await page.goto(`${demo.url}/curate`, { waitUntil: "networkidle" });
  await page.getByRole("button", { name: "As the sample curator" }).click();
  await expect(page.getByRole("region", { name: "A sudden burst" })).toContainText("Sample contractor");
  await expectAccessible(page);
  await page.getByRole("link", { name: "Names" }).click();
  await expect(page.getByRole("button", { name: "Merge into sample-docs/pdf-tables" })).toBeVisible();
  await expectAccessible(page);
});

test("an admin disables a curator and keeps one of their keys", async ({ page, server }) => {
  page.on("dialog", (dialog) => dialog.accept());
  const token = new URL((await server.api("/invitations", { json: { role: "curator" } })).body.url).searchParams.get(
    "token",
  );
  const { cookie } = await callAction(server.url, "joinAction", {
    name: "Curator",
    email: "curator@example.com",
    password: PASSWORD,
    token,
  });
  const keys = [];
  for (const name of ["Fleet", "Laptop"]) {
    const reply = await fetch(`${server.url}/api/v1/keys`, {
      method: "POST",
      headers: { cookie, "sec-fetch-site": "same-origin" },
      body: JSON.stringify({ name, role: "reporter" }),
    });
    keys.push((await reply.json()).key);
  }
  await actWithKey(page);
  await page.goto(`${server.url}/settings/people`, { waitUntil: "networkidle" });
  await page.getByText("curator@example.com").click();
  await page.getByLabel("Keep Fleet").check();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Disable" }).click();
  await expect(page.getByRole("button", { name: "Enable" })).toBeVisible();
  expect(await Promise.all(keys.map(async (key) => (await server.api("/skills", { key })).status))).toEqual([200, 401]);
});
