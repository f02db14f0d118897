import { testReporting } from "./support/reporting";

testReporting("opencode");
