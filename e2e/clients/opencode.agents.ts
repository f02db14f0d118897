import { describe } from "vitest";
import { testFollowing } from "./support/following";
import { testReporting } from "./support/reporting";

describe("reporting", () => testReporting("opencode"));
describe("following a deployment", () => testFollowing("opencode"));
