import { expect, test } from "vitest";
import { suggestDomain } from "./suggest-domain";

test.each([
  ["pdf-tables", "Extract tables from PDF files into a spreadsheet.", "Media & documents"],
  ["vendor-review", "Checks a vendor for GDPR compliance and privacy risks.", "Security & compliance"],
  ["postgres-tuning", "", "Data & databases"],
  ["helper", "Does one useful thing with an image.", null],
])("%s", (name, description, domain) => {
  expect(suggestDomain(name, description)).toBe(domain);
});
