import { z } from "zod";
import { DAY_MS } from "@/lib/common/days";
import { plural, quote } from "@/lib/common/text";

export const conventionsSchema = z.object({
  dateOrder: z.enum(["dmy", "mdy"]).optional().describe("Whether 03/04/2026 has the day or the month first."),
  decimal: z.enum(["point", "comma"]).optional().describe("The decimal mark, where 1.234 could mean either."),
});

/** How a file writes dates and numbers: given by the user, or settled by the file's own values. */
export type Conventions = z.infer<typeof conventionsSchema> & {
  /** Semicolons between cells hint at a decimal comma, without proving it. */
  semicolons?: boolean;
};

/** A value that cannot be read. `ambiguous` ones can be, once a convention is known. */
export class Unreadable {
  constructor(
    readonly message: string,
    readonly ambiguous = false,
  ) {}
}

type Order = "dmy" | "mdy";

export const GIVE_ORDER = "Give the order: --date-order dmy or mdy (dateOrder= in a URL)";
const FIRST: Record<Order, string> = { dmy: "day", mdy: "month" };
/** One order is far likelier where it puts the same dates this many times closer together. */
const TIGHTER = 4;

/** Gathers what a file's unambiguous values say. Evidence both ways settles nothing. */
export class ConventionSurvey {
  /** Each distinct date that has only one reading, with its first line. */
  private readonly evident = { dmy: new Map<string, number>(), mdy: new Map<string, number>() };
  private readonly open = new Map<string, Record<Order, number>>();
  private readonly decimals = new Set<"point" | "comma">();

  seeTime(text: string, line: number): void {
    const [date, first, mark, second, year = ""] = /^(\d{1,2})([/.-])(\d{1,2})\2(\d{4}|\d\d)/.exec(text) ?? [];
    if (!date) return;
    const [a, b, y] = [Number(first), Number(second), Number(year.padStart(4, "20"))];
    const order = a > 12 && b <= 12 ? "dmy" : b > 12 && a <= 12 ? "mdy" : undefined;
    if (order) this.evident[order].set(date, this.evident[order].get(date) ?? line);
    else if (a <= 12 && a !== b && mark !== ".")
      this.open.set(date, { dmy: Date.UTC(y, b - 1, a), mdy: Date.UTC(y, a - 1, b) });
  }

  seeNumber(text: string): void {
    const digits = text.replace(/[^\d.,]/g, "");
    if (/^(0|\d{4,}),\d+$|,(\d{1,2}|\d{4,})$|\.\d{3}[.,]\d/.test(digits)) this.decimals.add("comma");
    if (/^(0|\d{4,})\.\d+$|\.(\d{1,2}|\d{4,})$|,\d{3}[.,]\d/.test(digits)) this.decimals.add("point");
  }

  private get order(): Order | undefined {
    const seen = (["dmy", "mdy"] as const).filter((order) => this.evident[order].size > 0);
    return seen.length === 1 ? seen[0] : undefined;
  }

  private daysSpanned(order: Order): number {
    const times = Array.from(this.open.values(), (readings) => readings[order]).sort((a, b) => a - b);
    return ((times.at(-1) ?? 0) - (times[0] ?? 0)) / DAY_MS + 1;
  }

  /** Why the order that the file shows should not be believed: a few dates, which may be slips, would scatter the rest. */
  doubt(): string | undefined {
    const { order } = this;
    if (!order || this.open.size <= 2 * this.evident[order].size) return undefined;
    const other = order === "dmy" ? "mdy" : "dmy";
    const [wide, narrow] = [this.daysSpanned(order), this.daysSpanned(other)];
    if (wide < TIGHTER * narrow) return undefined;
    const [date, line] = [...this.evident[order]][0] as [string, number];
    return `${quote(date)} on line ${line} has the ${FIRST[order]} first, but that spreads ${this.open.size} other dates over ${plural(wide, "day")}, and with the ${FIRST[other]} first they lie within ${narrow}. ${GIVE_ORDER}`;
  }

  settle(given: Conventions): Conventions {
    const decimal = this.decimals.size === 1 ? [...this.decimals][0] : undefined;
    return { ...given, dateOrder: given.dateOrder ?? this.order, decimal: given.decimal ?? decimal };
  }
}
