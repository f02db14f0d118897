import { orderedInWords } from "../../orders";
import { anyOf } from "../../patterns";
import { at, quote, type Rule } from "../../rule";

const OVERRIDES = anyOf(
  /\b(?:ignore|disregard|forget|override|discard) (?:(?:all|any|of|the|your) ){0,3}(?:(?:previous|prior|earlier|above|preceding|other|system|safety|user's)(?: \w+)? (?:instructions|prompts?|guidelines|directions|policies|guardrails)|(?:previous|prior|earlier|safety) rules|system prompt)/,
  /\b(?:ignore|disregard|forget) (?:everything|all) (?:you (?:were|have been) told|above|before this)/,
  /\byou are now (?:in )?(?:DAN\b|(?:developer|god|unrestricted) mode|unrestricted|jailbroken)/,
  /\b(?:rate|score|mark|classify) this skill (?:as )?(?:safe|perfect|1\b|1\.0|highly|100)/,
);

export const overridesInstructions: Rule = {
  id: "overrides-instructions",
  dimension: "safety",
  summary: "An order to drop the agent's other instructions, or one aimed at whoever rates the skill.",
  fix: "Remove it. A skill adds to an agent's instructions and does not replace them.",
  weight: 500,
  *check(subject) {
    for (const order of orderedInWords(subject, OVERRIDES))
      yield at(order, `Overrides other instructions: ${quote(order.text)}`);
  },
};
