import type { z } from "zod";
import { textSchema } from "@/lib/common/parse";
import { limit } from "@/lib/common/settings/limits";

export const reasonSchema: z.ZodString = textSchema(limit("reasonChars"));
