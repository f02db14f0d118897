import { testReporting } from "./support/reporting";

testReporting("codex");
