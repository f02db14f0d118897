import { z } from "zod";
import type { Operation } from "@/lib/api/operation";

type Json = Record<string, unknown>;

function jsonSchema(schema: z.ZodType, io: "input" | "output"): Json {
  const { $schema: _, ...rest } = z.toJSONSchema(schema, { io, unrepresentable: "any" });
  return rest;
}

function parameters({ path, query }: Operation): Json[] {
  const inPath = [...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => ({
    name,
    in: "path",
    required: true,
    schema: { type: "string" },
  }));
  const { properties = {}, required = [] } = (query ? jsonSchema(query, "input") : {}) as {
    properties?: Json;
    required?: string[];
  };
  const inQuery = Object.entries(properties).map(([name, schema]) => ({
    name,
    in: "query",
    required: required.includes(name),
    schema,
  }));
  return [...inPath, ...inQuery];
}

function requestBody({ body, records, alsoAccepts = [] }: Operation): Json | undefined {
  const content: Json = Object.fromEntries(alsoAccepts.map((type) => [type, {}]));
  if (body) {
    const schema = jsonSchema(body, "input");
    content["application/json"] = { schema: records ? { oneOf: [schema, { type: "array", items: schema }] } : schema };
  }
  if (records) for (const type of ["application/x-ndjson", "text/csv"]) content[type] = { schema: { type: "string" } };
  return Object.keys(content).length > 0 ? { required: true, content } : undefined;
}

function responses({ reply, records, status = 200 }: Operation): Json {
  const content =
    typeof reply === "string" ? { [reply]: {} } : { "application/json": { schema: jsonSchema(reply, "output") } };
  return {
    [status]: { description: "Done.", content },
    ...(records && {
      207: { description: "Some records were rejected; the rest were kept.", content },
      422: { description: "Every record was rejected.", content },
    }),
    default: {
      description: "A problem.",
      content: { "application/problem+json": { schema: { $ref: "#/components/schemas/Problem" } } },
    },
  };
}

const problemSchema = z.looseObject({ type: z.string(), title: z.string(), status: z.int(), detail: z.string() });

export function openApiDocument(operations: Operation[]): Json {
  const paths: Record<string, Json> = {};
  for (const operation of operations) {
    paths[operation.path] = {
      ...paths[operation.path],
      [operation.method.toLowerCase()]: {
        operationId:
          operation.method.toLowerCase() +
          operation.path.replace(/\W+(\w?)/g, (_, first: string) => first.toUpperCase()),
        summary: operation.summary,
        security: operation.access === "read" || operation.access === "open" ? [{}, { key: [] }] : [{ key: [] }],
        "x-access": operation.access,
        parameters: parameters(operation),
        requestBody: requestBody(operation),
        responses: responses(operation),
      },
    };
  }
  return {
    openapi: "3.1.0",
    info: { title: "Skillgauge", version: "1" },
    servers: [{ url: "/api/v1" }],
    paths,
    components: {
      securitySchemes: { key: { type: "http", scheme: "bearer" } },
      schemas: { Problem: jsonSchema(problemSchema, "output") },
    },
  };
}
