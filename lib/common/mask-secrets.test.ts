import { expect, test } from "vitest";
import { MASK, maskSecrets } from "./mask-secrets";

const random = "q7Zr2LmX9vB4nT6yKd1WsE8h";

test.each([
  ["deploy with AWS key §", `AKIA${"Z7".repeat(8)}`],
  ["push using § to origin", `ghp_${"a".repeat(36)}`],
  ["call the model with §", `sk-proj-${random}`],
  ["connect to postgres://app:§@db.internal/shop", "p@ss:word"],
  ["curl -H 'Authorization: Bearer §' the api", "opaque-value"],
  ["curl -u admin:§ the api", "letmein"],
  ["set DB_PASSWORD=§ and restart", "swordfish"],
  ['{"apiKey": §, "region": "eu"}', '"two words"'],
  ["login --password § now", "swordfish"],
  ["my password is § please log in", "hunter2!"],
  ["decode §", "eyJhbGciOiJub25lIn0.eyJzdWIiOiIxIn0.c2ln"],
  ["use § to sign", "-----BEGIN RSA PRIVATE KEY-----\nMIIB\nabcd\n-----END RSA PRIVATE KEY-----"],
  ["the value § leaked", random],
  ["the value § leaked", "0f".repeat(20)],
])("masks the secret in %s", (text, secret) => {
  expect(maskSecrets(text.replace("§", secret))).toBe(text.replace("§", MASK));
  expect(maskSecrets(text.replace("§", MASK))).toBe(text.replace("§", MASK));
});

test.each([
  "the password is expired, reset it",
  "rotate the api key and count token usage",
  "explain bearer authentication",
  "open /srv/data/reports/2026-q3/summary_table_v2.xlsx",
  "why does OrderServiceIntegrationTests2 fail",
  "use sk-learn-compatible-estimators at https://example.com:8080/a",
])("leaves %s alone", (text) => {
  expect(maskSecrets(text)).toBe(text);
});
