import { z } from "zod";
import { digestOf } from "@/lib/common/digest";
import { textSchema } from "@/lib/common/parse";
import { storable } from "@/lib/common/text";
import { recordType } from "@/lib/decoding/record-type";
import {
  fromCell,
  labelSchema,
  longTextSchema,
  MOST_CRITERIA,
  pairingNameSchema,
  readOne,
  rubricSchema,
  skillsSchema,
  weightSchema,
} from "./record-parts";

const MOST_FILES = 500;

const criterionSchema = z.object({
  rubric: rubricSchema,
  name: longTextSchema,
  description: longTextSchema.nullish(),
  weight: weightSchema,
  command: longTextSchema.nullish().describe("Decides the criterion by its exit status, in place of a judge."),
});

const inputFileSchema = z.object({
  path: textSchema(500).refine(
    (path) => !/^([\\/]|[a-z]:)|\p{Cc}/iu.test(path) && !path.split(/[\\/]/).includes(".."),
    "must be a relative path that stays inside the workspace",
  ),
  content: z.string().overwrite(storable).nullable().describe("Null where the file was named and not supplied."),
  encoding: z.enum(["utf8", "base64"]).default("utf8"),
});

const listOrNone = (value: unknown): unknown => fromCell(value) ?? [];

export const taskSchema = z.object({
  task: pairingNameSchema(1000),
  skills: skillsSchema,
  title: textSchema(1000).nullish(),
  prompt: longTextSchema,
  criteria: z.preprocess(listOrNone, z.array(criterionSchema, "must be a list").max(MOST_CRITERIA)).default([]),
  files: z.preprocess(listOrNone, z.array(inputFileSchema, "must be a list").max(MOST_FILES)).default([]),
  setup: longTextSchema.nullish().describe("A script that prepares the workspace. Importing never runs it."),
  domain: labelSchema.nullish(),
});

export type Task = z.output<typeof taskSchema>;

export const taskRecords = recordType(taskSchema, {
  task: ["text", "task id", "task name"],
  skills: ["any", "skill", "skill id", "skill ids", "skill name"],
  title: ["text"],
  prompt: ["text"],
  criteria: ["any"],
  files: ["any"],
  setup: ["text"],
  domain: ["text"],
});

export const parseTask = (fields: Record<string, unknown>): Task => readOne(taskRecords, fields);

/** Names all that decides a task's score, whatever the order of its keys. Trials are stored with it. */
export function editionOf({ prompt, criteria, files, setup }: Omit<Task, "skills">): string {
  return digestOf([
    prompt,
    criteria.map(({ rubric, name, description, weight, command }) => [rubric, name, description, weight, command]),
    files.map(({ path, content, encoding }) => [path, content, encoding]),
    setup,
  ]);
}
