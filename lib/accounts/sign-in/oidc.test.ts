import { expect, test } from "vitest";
import { isDirectoryAddress } from "./oidc";

const issuer = "https://login.example/tenant/v2.0";
const settings = { issuer, clientId: "c", open: false, emailDomains: ["example.com"] };

test.each([
  [{}, true],
  [{ email: "A@Example.COM", idp: issuer, xms_edov: true }, true],
  [{ email_verified: false }, false],
  [{ xms_edov: false }, false],
  [{ email: "a@example.com.evil.example" }, false],
  [{ email: "a@example.com@evil.example" }, false],
  [{ iss: "https://login.example/another-tenant/v2.0" }, false],
  [{ iss: undefined }, false],
  [{ idp: "https://a-guest.example" }, false],
])("an address with %j is believed: %s", (claims, believed) => {
  const all = { iss: issuer, email: "a@example.com", ...claims };
  expect(isDirectoryAddress(settings, all)).toBe(believed);
  expect(isDirectoryAddress({ ...settings, emailDomains: [] }, all)).toBe(false);
});
