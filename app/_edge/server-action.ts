import { refresh } from "next/cache";
import { headers } from "next/headers";
import { unstable_rethrow } from "next/navigation";
import { currentDatabase } from "@/db/connection";
import { permit } from "@/lib/accounts/access";
import { authenticate } from "@/lib/accounts/authenticate";
import type { Viewer } from "@/lib/accounts/viewer";
import type { Access } from "@/lib/api/access";
import type { ServerAction } from "@/lib/api/action";
import { problemOf } from "@/lib/api/problem";
import { unchecked } from "@/lib/common/parse";
import { originOf } from "@/lib/common/settings/instance";
import { storable } from "@/lib/common/text";

/**
 * Every server action: authenticate, permit, and turn errors into a message. The input comes from the browser, so the
 * operation must validate it. The page is rendered again after a success unless the action is `readOnly`.
 */
export function serverAction<Input, Value>(
  access: Access,
  handle: (viewer: Viewer, input: Input) => Promise<Value>,
  { readOnly = false } = {},
): ServerAction<Input, Value> {
  const action: ServerAction<Input, Value> = async (input) => {
    try {
      const sent = await headers();
      const { db } = currentDatabase();
      const actor = await authenticate(db, sent);
      permit(actor, access);
      const value = await handle({ db, actor, origin: originOf(sent) }, input);
      if (!readOnly) refresh();
      return { ok: true, value };
    } catch (error) {
      unstable_rethrow(error);
      const { detail, field, status } = problemOf(error);
      return { ok: false, error: detail, ...(typeof field === "string" && { field }), status };
    }
  };
  return Object.assign(action, { access });
}

/** A form's text fields, without the empty ones. */
export function fieldsOf(form: FormData): Record<string, string> {
  const filled = [...form].filter(
    (entry): entry is [string, string] => typeof entry[1] === "string" && entry[1] !== "",
  );
  return Object.fromEntries(filled.map(([name, value]) => [name, storable(value)]));
}

/** A form's fields as the input of an operation, which validates them. */
export function inputOf<Wanted>(form: FormData): Wanted {
  return unchecked(fieldsOf(form));
}
