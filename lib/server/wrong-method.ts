import { AppError } from "@/lib/common/errors";
import { ALL_OPERATIONS } from "./operations";

/** The routes that the OpenAPI document does not describe. */
const OTHERS = [
  { method: "GET", path: "/api/health" },
  { method: "GET", path: "/api/v1/openapi.json" },
  { method: "GET", path: "/api/auth/callback/oidc" },
  { method: "POST", path: "/api/mcp" },
  { method: "POST", path: "/api/otlp/v1/logs" },
  { method: "GET", path: "/d/{address}/.well-known/agent-skills/index.json" },
  { method: "GET", path: "/d/{address}/archives/{file}" },
];

const ROUTES = [...ALL_OPERATIONS.map(({ method, path }) => ({ method, path: `/api/v1${path}` })), ...OTHERS]
  .map(({ method, path }) => ({
    method,
    shape: path.replace(/\{\w+\}/g, "~"),
    pattern: new RegExp(`^${path.replaceAll(".", "\\.").replace(/\{\w+\}/g, "[^/]+")}$`),
  }))
  // As in the router, a fixed part of a path wins over a parameter.
  .sort((a, b) => (a.shape < b.shape ? -1 : 1));

/** Next answers a wrong method with an empty 405, so it is refused before Next sees it. */
export function refuseWrongMethod(method = "GET", url = ""): void {
  if (method === "OPTIONS" || !/^\/(api|d)\//.test(url)) return;
  const [path = ""] = url.split("?", 1);
  const shape = ROUTES.find(({ pattern }) => pattern.test(path))?.shape;
  const allow = ROUTES.filter((route) => route.shape === shape).map((route) => route.method);
  if (!shape || allow.includes(method === "HEAD" ? "GET" : method)) return;
  throw new AppError("wrong_method", `This route takes ${allow.join(" or ")}, not ${method}.`, { allow });
}
