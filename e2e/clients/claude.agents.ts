import { describe } from "vitest";
import { testFollowing } from "./support/following";
import { testReporting } from "./support/reporting";

describe("reporting", () => testReporting("claude"));
describe("following a deployment", () => testFollowing("claude"));
