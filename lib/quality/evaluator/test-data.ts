const TEST_DATA =
  /(?:^|\/)(?:tests?|__tests__|fixtures?|evals?|samples?|examples?|test_?data|templates?)\/|(?:^|\/)test_|[._]test\.\w+$/i;

/** A file that tests or illustrates the skill. Using the skill does not run it, so what it needs is not needed. */
export function isTestData(path: string): boolean {
  return TEST_DATA.test(path);
}
