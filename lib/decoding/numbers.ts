import { quote } from "@/lib/common/text";
import { type Conventions, Unreadable } from "./conventions";

const PLAIN = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const ONE_MARK_THEN_THREE = /^[+-]?[1-9]\d{0,2}([.,])(\d{3})$/;

function withDecimalMark(text: string, mark: "." | ","): number | null {
  const group = mark === "." ? "," : ".";
  const [whole = "", fraction, extra] = text.split(mark);
  const wellGrouped = !whole.includes(group) || /^[+-]?[1-9]\d{0,2}([.,]\d{2,3})*[.,]\d{3}$/.test(whole);
  const plain = whole.replaceAll(group, "") + (fraction === undefined ? "" : `.${fraction}`);
  return extra === undefined && wellGrouped && PLAIN.test(plain) ? Number(plain) : null;
}

/** For `5,200` and `5.200`: whether the mark is a decimal one, or null where nothing settles it. */
function isDecimalMark(mark: string, digits: string, kind: NumberKind, conventions: Conventions): boolean | null {
  if (kind === "count" && digits !== "000") return false;
  if (conventions.decimal) return (conventions.decimal === "point") === (mark === ".");
  if (mark === ",") return kind === "decimal" ? null : false;
  return kind === "count" || conventions.semicolons ? null : true;
}

/** A `count` is always whole; a `measure` is usually whole, as milliseconds are; a `decimal` may be anything. */
export type NumberKind = "count" | "measure" | "decimal";

/** A number as JSON, a spreadsheet or a person writes it: 5200, "5,200", "5 200", "$0.02", "0,02", "5.2E+03". */
export function readNumber(value: unknown, kind: NumberKind, conventions: Conventions = {}): number | Unreadable {
  if (typeof value === "number") return value;
  if (typeof value !== "string") return new Unreadable(`${quote(value)} is not a number`);
  const text = value
    .trim()
    .replace(/^(US\$|\$|USD)\s*|\s*(\$|USD|ms|tokens)$/gi, "")
    .replace(/(?<=\d)[\s'’_](?=\d{3}(\D|$))/g, "")
    .replace("−", "-");
  const [, mark, digits = ""] = ONE_MARK_THEN_THREE.exec(text) ?? [];
  if (!mark)
    return (
      withDecimalMark(text, ".") ?? withDecimalMark(text, ",") ?? new Unreadable(`${quote(value)} is not a number`)
    );
  const decimal = isDecimalMark(mark, digits, kind, conventions);
  if (decimal !== null) return Number(text.replace(mark, decimal ? "." : ""));
  return new Unreadable(
    `${quote(value)} could be ${Number(text.replace(mark, "."))} or ${text.replace(mark, "")}. Give the decimal mark: --decimal point or comma (decimal= in a URL)`,
    true,
  );
}

const YES = /^(true|t|yes|y|1(\.0+)?|pass|passed|ok|success|succeeded|successful|wahr|vrai|verdadero|✓|✔)$/i;
const NO = /^(false|f|no|n|0(\.0+)?|fail|failed|failure|error|falsch|faux|falso|✗|✘)$/i;

export function readBoolean(value: unknown): boolean | Unreadable {
  if (typeof value === "boolean") return value;
  const text = typeof value === "object" ? "" : String(value).trim();
  if (YES.test(text)) return true;
  return NO.test(text)
    ? false
    : new Unreadable(`${quote(value)} is not true or false (nor yes or no, pass or fail, 1 or 0)`);
}
