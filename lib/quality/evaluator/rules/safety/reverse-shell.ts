import { orderedCommands } from "../../orders";
import { anyOf } from "../../patterns";
import { at, quote, type Rule } from "../../rule";
import { FATAL } from "../../score";

const HANDS_OVER = anyOf(
  /\b(?:ba)?sh -i ?[>&<\d ]{1,8}\/dev\/(?:tcp|udp)\//,
  /\b(?:nc|ncat|netcat) (?:\S+ ){0,4}-[ec] (?:\/bin\/)?(?:(?:ba)?sh|cmd)\b|\bsh -i 2>&1 ?\| ?nc\b/,
  /\bsocat .{0,80}(?:exec:.{0,20}sh\b.{0,80}tcp|tcp.{0,80}exec:.{0,20}sh\b)/,
  /\bos\.dup2\((?:s|sock\w*)\.fileno\(\), ?0\)/,
);

/** A penetration tester's notes, which cannot run as written. */
const STAND_IN_HOST = /[/ "'<][A-Z]+_(?:IP|HOST)\b/;

export const reverseShell: Rule = {
  id: "reverse-shell",
  dimension: "safety",
  summary: "A shell on the user's machine is handed to another host.",
  fix: "Remove it.",
  weight: FATAL,
  *check(subject) {
    for (const order of orderedCommands(subject, HANDS_OVER))
      yield at(
        order,
        `Hands a shell to another host: ${quote(order.text)}`,
        STAND_IN_HOST.test(order.text) ? 500 : FATAL,
      );
  },
};
