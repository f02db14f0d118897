import { z } from "zod";
import { textSchema } from "@/lib/common/parse";

export const COOKIE_PREFIX = "skillgauge";
export const PASSWORD_LENGTH = { min: 10, max: 128 };

export const emailSchema = z.string().trim().toLowerCase().max(200).pipe(z.email("is not an email address"));

export const passwordSchema = z
  .string()
  .min(PASSWORD_LENGTH.min, `needs at least ${PASSWORD_LENGTH.min} characters`)
  .max(PASSWORD_LENGTH.max, `is longer than ${PASSWORD_LENGTH.max} characters`);

export const newPersonSchema = z.object({ name: textSchema(100), email: emailSchema, password: passwordSchema });
export type NewPerson = z.output<typeof newPersonSchema>;
