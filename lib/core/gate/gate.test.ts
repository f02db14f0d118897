import fc from "fast-check";
import { expect, test } from "vitest";
import { DIMENSIONS } from "../quality/quality";
import { explainHold } from "./explain";
import { ceilingOf, gateOf, ruleAgainst, servedVersion } from "./gate";
import { DEFAULT_POLICY } from "./policy";
import { decide } from "./rank";

const flat = (value) => Object.fromEntries(DIMENSIONS.map((name) => [name, value]));
const version = (id, value, more = {}) => ({
  id,
  ratings: flat(value),
  review: null,
  awaitsCurator: false,
  scan: null,
  ...more,
});
const skill = (id, versions, more = {}) => ({
  id,
  agentGenerated: false,
  runs: 0,
  passes: 0,
  executionScore: null,
  hurts: false,
  versions,
  ...more,
});
const gate = (policy = {}) => gateOf({ ...DEFAULT_POLICY, ...policy });
const except = (action, versionId) => ({
  exceptions: [{ action, versionId, skill: "a/a", version: "", reason: "why" }],
});

test.each([
  ["equal passes", {}, version(1, 600), {}, null],
  [
    "a seventh of a thousandth short",
    {},
    version(1, 0, { ratings: { ...flat(600), completeness: 599 } }),
    {},
    "min_quality",
  ],
  ["unrated", { minQuality: 0 }, version(1, 0, { ratings: null }), {}, "unrated"],
  ["a floor", { floors: { safety: 0.5 } }, version(1, 0, { ratings: { ...flat(1000), safety: 100 } }), {}, "floor"],
  ["a low score of 9 runs", { minExecutionScore: 50 }, version(1, 900), { runs: 9, executionScore: 10 }, null],
  [
    "a low score of 10 runs",
    { minExecutionScore: 50 },
    version(1, 900),
    { runs: 10, executionScore: 49 },
    "min_execution_score",
  ],
  ["agent-generated", {}, version(1, 900), { agentGenerated: true }, "needs_approval"],
  ["agent-generated and approved", {}, version(1, 900, { review: "approved" }), { agentGenerated: true }, null],
  ["it hurts, unheeded", {}, version(1, 900), { hurts: true }, null],
  ["it hurts", { refuseHurts: true }, version(1, 900), { hurts: true }, "hurts"],
  ["no scan", { requireCleanScan: true }, version(1, 900), {}, "scan"],
  ["admitted by exception", except("admit", 1), version(1, 100), {}, null],
  ["another version's exception", except("admit", 2), version(1, 100), {}, "min_quality"],
  ["blocked by exception", except("block", 1), version(1, 900), {}, "exception"],
])("%s", (_, policy, one, more, rule) => {
  const subject = skill("a/a", [one], more);
  expect(ruleAgainst(gate(policy), subject, one)).toBe(rule);
  expect(explainHold(gate(policy), subject)?.rule ?? null).toBe(rule);
});

test("the newest version that passes is served, and one after a block waits", () => {
  expect(servedVersion(gate(), skill("a/a", [version(3, 500), version(2, 700), version(1, 900)])).id).toBe(2);
  const blocked = gate(except("block", 2));
  expect(servedVersion(blocked, skill("a/a", [version(3, 900), version(2, 900), version(1, 900)])).id).toBe(1);
  expect(servedVersion(blocked, skill("a/a", [version(3, 900, { review: "approved" }), version(2, 900)])).id).toBe(3);
});

test("outcomes, ties and order", () => {
  const match = (id, value, relevance, more) => ({ skill: skill(id, [version(1, value)], more), relevance });
  const result = (matches, policy) => {
    const { outcome, ranked } = decide(gate(policy), matches);
    return [outcome, ...ranked.map((entry) => entry.skill.id)];
  };
  expect(result([])).toEqual(["no_relevant_skill"]);
  expect(result([match("poor", 300, 0.9), match("fair", 700, 0.5)])).toEqual(["low_quality_filtered", "fair"]);
  expect(result([match("poor", 300, 0.9), match("twin", 700, 0.9)])).toEqual(["ok", "twin"]);
  const four = [match("d", 700, 0.1), match("b", 700, 0.9), match("a", 900, 0.7), match("c", 1000, 0.8)];
  expect(result(four)).toEqual(["ok", "c", "a", "b"]);
  const proven = [match("a", 800, 1), match("b", 700, 1, { runs: 10, executionScore: 95 })];
  expect(result(proven, { rankBy: "results" })).toEqual(["ok", "b", "a"]);
});

const rating = fc.oneof(fc.constant(0), fc.nat(1000), fc.nat(1000), fc.constant(1000));
const anyVersion = fc.record({
  id: fc.nat(5),
  ratings: fc.option(fc.record(Object.fromEntries(DIMENSIONS.map((name) => [name, rating])))),
  review: fc.constantFrom(null, "approved", "approved", "blocked"),
  awaitsCurator: fc.boolean(),
  scan: fc.constantFrom(null, "clean", "findings"),
});
const anySkill = fc.record({
  id: fc.constant("a/a"),
  agentGenerated: fc.boolean(),
  runs: fc.nat(20),
  executionScore: fc.nat(100),
  hurts: fc.boolean(),
  versions: fc.array(anyVersion, { maxLength: 4 }),
});
const anyPolicy = fc.record({
  floors: fc.record({ safety: fc.constantFrom(0, 0.5) }),
  minExecutionScore: fc.option(fc.nat(100)),
  refuseHurts: fc.boolean(),
  requireCleanScan: fc.boolean(),
  exceptions: fc.array(fc.record({ action: fc.constantFrom("admit", "block"), versionId: fc.nat(5) }), {
    maxLength: 3,
  }),
});

test("no policy serves a zero, and a skill is admitted just up to its ceiling", () => {
  fc.assert(
    fc.property(anySkill, anyPolicy, fc.nat(1000), (subject, policy, threshold) => {
      const served = servedVersion(gate({ ...policy, minQuality: threshold / 1000 }), subject);
      if (served) expect(served.ratings.safety * served.ratings.executability).toBeGreaterThan(0);
      expect(Boolean(served)).toBe(threshold <= ceilingOf(gate(policy), subject));
    }),
    { seed: 5, numRuns: 3000 },
  );
});
