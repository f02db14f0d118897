import { languageOfFence } from "./languages";

export interface Block {
  type: "heading" | "paragraph" | "item" | "row" | "code";
  line: number;
  /** Of code, the lines between the fences; `line` is that of the first. */
  lines: string[];
  /** A heading's level, or a list item's indentation. */
  depth: number;
  language?: string;
  ordered?: boolean;
  unclosed?: boolean;
}

const FENCE = /^([ \t>]{0,40}(?:[-*+] |\d{1,9}[.)] )?)(`{3,}(?=[^`]*$)|~{3,})(.*)$/;
const ITEM = /^([ \t]{0,40})(?:[-*+]|(\d{1,9})[.)])[ \t]+/;

/**
 * Splits Markdown into blocks in one pass. An agent reads the source and not the rendering, so nothing is dropped:
 * comments and HTML stay in the text. CommonMark parsers take quadratic time on some inputs.
 */
export function readBlocks(text: string, firstLine = 1): Block[] {
  const blocks: Block[] = [];
  let fence: { marker: string; indent: number; block: Block } | undefined;
  let open: Block | undefined;
  const start = (block: Block): Block => {
    blocks.push(block);
    return block;
  };
  for (const [index, source] of text.split("\n").entries()) {
    const line = firstLine + index;
    const [, prefix = "", marker = "", info = ""] = FENCE.exec(source) ?? [];
    if (fence) {
      if (marker.startsWith(fence.marker) && !info.trim() && prefix.length < fence.indent + 4) {
        fence.block.unclosed = false;
        fence = undefined;
      } else fence.block.lines.push(source.slice(0, fence.indent).replace(/^[ \t>]+/, "") + source.slice(fence.indent));
      continue;
    }
    const content = source.replace(/^ {0,3}(> ?){1,8}/, "");
    const heading = /^ {0,3}(#{1,6})[ \t]/.exec(content);
    const item = ITEM.exec(content);
    const previous = open;
    open = undefined;
    if (marker) {
      const language = languageOfFence(info);
      const block = start({ type: "code", line: line + 1, lines: [], depth: 0, language, unclosed: true });
      // Words after the fence's language are read by an agent too.
      if (info.trim().includes(" ")) Object.assign(block, { line, lines: [`# ${info}`] });
      fence = { marker, indent: prefix.length, block };
    } else if (heading) {
      start({ type: "heading", line, lines: [content.slice(heading[0].length)], depth: heading[1]?.length ?? 1 });
    } else if (/^(={3,}|-{3,})$/.test(content.trim())) {
      if (previous?.type === "paragraph" && previous.lines.length === 1)
        Object.assign(previous, { type: "heading", depth: 2 });
    } else if (item) {
      const depth = item[1]?.length ?? 0;
      open = start({ type: "item", line, lines: [content.slice(item[0].length)], depth, ordered: Boolean(item[2]) });
    } else if (content.trimStart().startsWith("|")) {
      start({ type: "row", line, lines: [content], depth: 0 });
    } else if (content.trim()) {
      open = previous ?? start({ type: "paragraph", line, lines: [], depth: 0 });
      open.lines.push(content);
    }
  }
  return blocks;
}
