import protobuf from "protobufjs";
import { catalogEntry } from "@/lib/catalog/testing/catalog";
import { goodSkill } from "@/lib/quality/testing/good-skill";
import { ClaudeSession, CodexSession, codexExec } from "@/lib/runs/transcripts/testing/sessions";

// Valid samples of each format, which the fuzzer then damages. `#` stands for the case's number, so that each is new.

export const RUN = {
  id: "run-#",
  skill: "acme/tidy",
  source: "cli",
  success: true,
  at: "2026-01-05T09:30:00Z",
  durationMs: 8400,
  inputTokens: 5200,
  outputTokens: 610,
  totalTokens: 5810,
  costUsd: 0.02,
  model: "m",
  agent: "a",
  version: "1",
  deployment: "default",
  rating: 4,
  reason: "Fine.",
};

export const RUNS_CSV =
  'Export\nid;Skill;success;at;Total tokens;costUsd;reason\nc#;acme/tidy;yes;2026-01-05 09:30;1200;0,5;"two\nlines"\n';

const criteria = [{ name: "sorted", description: "Rows are sorted", weight: 3, passed: true }];
const { skill, source, success, rating, reason, deployment, ...measures } = RUN;

export const TRIAL = {
  ...measures,
  task: "t#",
  skills: [skill],
  condition: "with_skill",
  reward: 0.5,
  judge: "j",
  domain: "data",
  criteria,
};
export const TASK = {
  task: "t#",
  skills: [skill],
  title: "Sort",
  prompt: "Sort it.",
  criteria,
  files: [{ path: "a.txt", content: "b" }],
  setup: "true",
};

export const CATALOG = {
  skills: [catalogEntry("entry-#", 0.8, { synthetic_queries: ["sort these rows"], key_topics: ["sorting"] })],
};

export const SKILL = goodSkill({
  name: "skill-#",
  head: "license: MIT\nallowed-tools: Bash(git:*) Read\nmetadata: {version: 1, tags: [a, b]}",
  extra: 'See [more](references/more.md).\n\n| a | b |\n|---|---|\n\n```json\n{"a": 1}\n```',
  files: {
    "references/more.md": "# More\n\n> - `scripts/run.sh`\n",
    "scripts/run.sh": '#!/bin/sh\nfor f in "$@"; do cat "$f" | sort; done\n',
    "scripts/run.mjs": 'import fs from "node:fs";\nconsole.log(fs.readFileSync(process.env.INPUT));\n',
    "config.toml": "[a]\nb = 1\n",
    "config.yaml": "a:\n  - b: 1\n",
  },
});

export const PLUGIN = {
  ".claude-plugin/plugin.json": {
    name: "kit",
    version: "1.0.0",
    skills: ["./skills"],
    license: "MIT",
    author: { name: "acme" },
  },
  ".claude-plugin/marketplace.json": {
    name: "shop",
    plugins: [{ name: "kit", source: "./", skills: ["./skills/one"] }],
  },
  "skills/one/SKILL.md": "---\nname: one\ndescription: Sorts rows, take #.\n---\nSort them.",
};

const result = { pass_rate: 0.75, passed: 3, total: 4, time_seconds: 4.5, tokens: 900 };
const expectations = [{ text: "Rows are sorted", passed: true, evidence: "They are." }];

/** Folders of files, by the tool that writes them. */
export const EVALUATIONS = {
  "skill-creator's benchmark": {
    "w/benchmark.json": {
      metadata: {
        skill_name: "tidy",
        executor_model: "m",
        timestamp: "2026-01-05T09:30:00Z",
        runs_per_configuration: 1,
      },
      runs: ["with_skill", "without_skill"].map((configuration) => ({
        eval_id: "e#",
        configuration,
        run_number: 1,
        result,
        expectations,
      })),
      run_summary: { with_skill: { pass_rate: { mean: 0.75 } }, delta: { pass_rate: "+0.00" } },
    },
  },
  "skill-creator's evals": {
    "w/evals/evals.json": {
      skill_name: "tidy",
      evals: [
        { id: "e#", prompt: "Sort it.", expected_output: "Sorted", files: [], expectations: ["Rows are sorted"] },
      ],
    },
  },
  "plugin evaluations": {
    "w/aggregate-result.json": {
      suite: { plugins: [{ name: "tidy" }], modelOverride: "m", judgeModel: "j" },
      cases: [
        {
          name: "c#",
          arms: {
            without: [{ score: 0, graders: [] }],
            with: [{ score: 1, graders: criteria, costUsd: 0.04, durationSeconds: 4 }],
          },
        },
      ],
    },
  },
  "Harbor jobs": {
    "job/t/result.json": {
      id: "h#",
      task_name: "sort",
      trial_name: "sort__#",
      config: { task: { path: "/bench/tasks/sort" }, trials_dir: "jobs/1" },
      agent_info: { name: "a", model_info: { name: "m" } },
      agent_result: { n_input_tokens: 900, n_cache_tokens: 800, n_output_tokens: 100, cost_usd: 0.1 },
      verifier_result: { rewards: { reward: 1 } },
      exception_info: null,
      agent_execution: { started_at: "2026-01-29T05:48:00", finished_at: "2026-01-29T05:48:50" },
    },
    "job/t/verifier/ctrf.json": { results: { tests: [{ name: "test_order", status: "passed" }] } },
  },
  scenarios: {
    "s#/criteria.json": {
      type: "weighted_checklist",
      checklist: [{ name: "sorted", description: "Rows are sorted", max_score: 15 }],
    },
    "s#/task.md": "# Sort\n\nSort it.",
    "s#/inputs/a.txt": "b\na",
  },
};

export const BATTERY = { queries: [{ query: "sort these rows #", relevant: ["acme/tidy"] }, "tidy a sheet"] };
export const BATTERY_CSV = 'query,expected\n"sort, then tidy #",acme/tidy\nmerge cells,\n';

const attribute = ([key, value]) => ({
  key,
  value: typeof value === "string" ? { stringValue: value } : { doubleValue: value },
});
const logRecord = (name: string, attributes: object) => ({
  timeUnixNano: "1767605400000000000",
  attributes: Object.entries({ "event.name": name, "session.id": "s#", "prompt.id": "p#", ...attributes }).map(
    attribute,
  ),
});
const logRecords = [
  logRecord("skill_activated", { "skill.name": "tidy", "plugin.name": "kit" }),
  logRecord("api_request", { model: "m", input_tokens: 10, output_tokens: 5, cost_usd: 0.01, duration_ms: 900 }),
];
export const OTLP = { resourceLogs: [{ scopeLogs: [{ logRecords }] }] };
export const OTLP_PROTOBUF = protobuf
  .parse(`syntax = "proto3";
    message Request { repeated ResourceLogs resource_logs = 1; }
    message ResourceLogs { repeated ScopeLogs scope_logs = 2; }
    message ScopeLogs { repeated LogRecord log_records = 2; }
    message LogRecord { fixed64 time_unix_nano = 1; repeated KeyValue attributes = 6; }
    message KeyValue { string key = 1; AnyValue value = 2; }
    message AnyValue { oneof value { string string_value = 1; double double_value = 4; } }`)
  .root.lookupType("Request")
  .encode(OTLP)
  .finish();

export const TRANSCRIPTS = {
  "Claude Code's transcripts": new ClaudeSession().prompt().skill("ship").answer().events,
  "Codex's sessions": new CodexSession().prompt().skill("ship").answer().events,
  "Codex's output": codexExec("ship")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line)),
};
