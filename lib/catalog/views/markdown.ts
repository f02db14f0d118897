import type { Nodes, Root } from "hast";
import { LRUCache } from "lru-cache";
import { sha256 } from "@/lib/common/digest";
import { isAppError } from "@/lib/common/errors";
import { offThread } from "@/lib/common/off-thread";
import { singleton } from "@/lib/common/singleton";
import { visible } from "./visible";

const MOST_CHARS = 100_000;
/** The page itself is rendered on the event loop, in time that grows with these. */
const MOST = { elements: 5000, depth: 60 };

/** Makes HTML plain text and drops what a page does not need. Gives the number of elements. */
function tidy(node: Nodes, depth = 0): number {
  delete node.position;
  if ((node.type as string) === "raw") Object.assign(node, { type: "text" });
  if (!("children" in node)) return 0;
  if (depth > MOST.depth) return Number.POSITIVE_INFINITY;
  return node.children.reduce((sum: number, child: Nodes) => sum + tidy(child, depth + 1), 1);
}

/** Parsing is quadratic on some input and recursive in nesting, so only a limit on its time bounds it. */
export const parseMarkdown = offThread({ name: "markdown", seconds: 4 }, async (text: string) => {
  const [{ unified }, parse, gfm, rehype] = await Promise.all([
    import("unified"),
    import("remark-parse"),
    import("remark-gfm"),
    import("remark-rehype"),
  ]);
  const processor = unified().use(parse.default).use(gfm.default).use(rehype.default, { allowDangerousHtml: true });
  try {
    const tree = processor.runSync(processor.parse(visible(text)));
    return tidy(tree) <= MOST.elements ? JSON.stringify(tree) : null;
  } catch (error) {
    if (error instanceof RangeError) return null;
    throw error;
  }
});

/** By the text's digest. A failure is kept too, for a while: a busy machine may have been its cause. */
const parsed = singleton(
  "markdown",
  () =>
    new LRUCache<string, { json: string | null }, string>({
      maxSize: 4_000_000,
      sizeCalculation: ({ json }) => 1000 + (json?.length ?? 0),
      ttl: 10 * 60_000,
      ignoreFetchAbort: true,
      fetchMethod: async (_digest, _stale, { context: text }) => ({
        json: await parseMarkdown(text).catch((error: unknown) => (isAppError(error) ? null : Promise.reject(error))),
      }),
    }),
);

/** Null where the text is too long or too intricate to show as anything but source. */
export async function markdownTree(text: string): Promise<Root | null> {
  if (text.length > MOST_CHARS) return null;
  const { json } = await parsed.forceFetch(sha256(text), { context: text });
  return json === null ? null : JSON.parse(json);
}
