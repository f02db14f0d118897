import { unstable_rethrow } from "next/navigation";
import type { ActionResult, ServerAction } from "@/lib/api/action";
import { pageWords } from "./page-words";

export const UNREACHABLE = "The server could not be reached. What you entered is still here: try again.";

function labelOf(form: HTMLFormElement | null | undefined, field = ""): string | undefined {
  const control = form?.elements.namedItem(field.split(".").findLast((part) => !/^\d+$/.test(part)) ?? "");
  return (control instanceof Element && control.closest("label")?.querySelector("span")?.textContent) || undefined;
}

/** The one way to call a server action: a network cut is an error like any other, and errors come in the page's words. */
export async function callAction<Input, Value>(
  action: ServerAction<Input, Value>,
  input: Input,
  form?: HTMLFormElement | null,
): Promise<ActionResult<Value>> {
  try {
    const result = await action(input);
    return result.ok
      ? result
      : { ...result, error: pageWords(result.error, result.field, labelOf(form, result.field)) };
  } catch (error) {
    unstable_rethrow(error);
    return { ok: false, error: UNREACHABLE, status: 0 };
  }
}
