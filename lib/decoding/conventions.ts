import { z } from "zod";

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

/** Gathers what a file's unambiguous values say. Evidence both ways settles nothing. */
export class ConventionSurvey {
  private readonly orders = new Set<"dmy" | "mdy">();
  private readonly decimals = new Set<"point" | "comma">();

  seeTime(text: string): void {
    const [, first, second] = /^(\d{1,2})[/.-](\d{1,2})[/.-]\d{2}/.exec(text) ?? [];
    if (Number(first) > 12 && Number(second) <= 12) this.orders.add("dmy");
    if (Number(second) > 12 && Number(first) <= 12) this.orders.add("mdy");
  }

  seeNumber(text: string): void {
    const digits = text.replace(/[^\d.,]/g, "");
    if (/^(0|\d{4,}),\d+$|,(\d{1,2}|\d{4,})$|\.\d{3}[.,]\d/.test(digits)) this.decimals.add("comma");
    if (/^(0|\d{4,})\.\d+$|\.(\d{1,2}|\d{4,})$|,\d{3}[.,]\d/.test(digits)) this.decimals.add("point");
  }

  settle(given: Conventions): Conventions {
    const sole = <T>(seen: Set<T>): T | undefined => (seen.size === 1 ? [...seen][0] : undefined);
    return { ...given, dateOrder: given.dateOrder ?? sole(this.orders), decimal: given.decimal ?? sole(this.decimals) };
  }
}
