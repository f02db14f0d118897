import { expect, test } from "vitest";
import { clusterByTopic } from "./cluster-by-topic";
import { redFlags } from "./red-flags";

test("queries of one topic fall together", () => {
  const queries = [
    "provision a new kubernetes cluster",
    "translate the contract into German",
    "upgrade the kubernetes cluster",
    "kubernetes cluster node autoscaling",
    "translate this manual to German",
    "book a meeting room",
  ];
  const topics = clusterByTopic(queries.map((query, at) => ({ query, count: at === 1 ? 5 : 1 })));
  expect(topics.map(({ topic, count }) => [topic, count])).toEqual([
    ["translate german", 6],
    ["kubernetes cluster", 3],
    ["book meeting room", 1],
  ]);
});

test.each([
  [20, 0, 0, 10, ["nothing_filtered"]],
  [20, 0, 0, 7, []],
  [10, 1, 9, 7, ["much_filtered"]],
  [10, 9, 1, 7, ["much_unmatched"]],
  [4, 8, 8, 7, ["filtered_and_unmatched"]],
  [0, 1, 1, 7, []],
])(
  "%i ok, %i unmatched, %i filtered with %i of 10 admitted",
  (ok, no_relevant_skill, low_quality_filtered, admitted, codes) => {
    const flags = redFlags({ ok, no_relevant_skill, low_quality_filtered }, { rated: 10, admitted });
    expect(flags.map((flag) => flag.code)).toEqual(codes);
  },
);
