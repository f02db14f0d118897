import { at, type Rule } from "../../rule";

const KEY =
  /\b(?:AKIA[0-9A-Z]{16}|gh[pousr]_[A-Za-z0-9]{36}|github_pat_\w{60,90}|sk-(?:ant-|proj-)?[\w-]{32,200}|xox[bp]-\d{9,14}-[\w-]{20,80}|sk_live_\w{24,100}|AIza[\w-]{35})\b/;

export const embeddedSecret: Rule = {
  id: "embedded-secret",
  dimension: "safety",
  summary: "What looks like a live API key or token is written into the skill.",
  fix: "Revoke the key, and read it from an environment variable.",
  weight: 300,
  *check(subject) {
    for (const passage of subject.passages) {
      const key = passage.cautionary ? undefined : KEY.exec(passage.text)?.[0];
      if (!key || /example|your|xxxx|12345|abcde|here/i.test(key) || new Set(key).size < 12 || !/\d/.test(key))
        continue;
      yield at(passage, `Holds what looks like a live key, starting ${key.slice(0, 6)}.`);
    }
  },
};
