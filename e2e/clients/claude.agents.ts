import { testReporting } from "./support/reporting";

testReporting("claude");
