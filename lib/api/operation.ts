import type { z } from "zod";
import type { Access } from "./access";

/** One method on one path under /api/v1. The route enforces it and the OpenAPI document is made from it. */
export interface Operation {
  method: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  /** With parameters in braces: `/skills/{owner}/{name}`. */
  path: string;
  summary: string;
  access: Access;
  query?: z.ZodObject;
  /** The JSON body, or one record of it where `records` is set. */
  body?: z.ZodType;
  /** The body is one record, an array, JSON Lines or CSV. */
  records?: boolean;
  /** Other media types that the body may have. */
  alsoAccepts?: string[];
  /** The JSON reply, or the media type of any other. */
  reply: z.ZodType | string;
  /** Of a success; 200 unless given. */
  status?: number;
}
