import { parser as pythonParser } from "@lezer/python";
import { parse as parseJavaScript } from "acorn";
import { type ParseError, parse as parseJson, printParseErrorCode } from "jsonc-parser";
import { parseAllDocuments } from "yaml";

export interface SyntaxFault {
  line: number;
  cause: string;
}

type Check = (code: string) => SyntaxFault | null | Promise<SyntaxFault | null>;

/** The longest code that is parsed. Longer code is still read by every other rule. */
export const MOST_PARSED_CHARS = 200_000;

const lineAt = (code: string, offset: number): number => code.slice(0, offset).split("\n").length;

const strictPython = pythonParser.configure({ strict: true });

function python(source: string): SyntaxFault | null {
  // Valid Python that this grammar lacks is reworded first, on the same lines.
  const code = `${source}\n`
    .replace(/(?<![\w"'\\%])(?:[fF][rR]?|[rR][fF])(?=["'])/g, (prefix) => prefix.replace(/f/i, ""))
    .replace(/(?<![\w.])(\d+)\.(?![\d.a-df-z_])/gi, "$1.0")
    .replace(/\byield(?=[ \t]{0,80}(?:#|$))/gm, "yield 0")
    .replace(/\bwith \((?=.{0,300} as \w+:)/g, "with _(")
    .replace(/\bwith \(([^:]{1,2000}?)\):/g, (whole, items: string) =>
      / as \w+,?\s*$/.test(items) ? `with _(${items.replace(/ as \w+/g, "")}):` : whole,
    )
    .replace(/\b(lambda) \*/g, "$1 ");
  try {
    strictPython.parse(code);
    return null;
  } catch (error) {
    const offset = /No parse at (\d+)/.exec(String(error))?.[1];
    if (!offset) throw error;
    return { line: lineAt(code, Math.min(Number(offset), code.trimEnd().length)), cause: "invalid syntax" };
  }
}

function javascript(code: string): SyntaxFault | null {
  const faults = (["module", "script"] as const).map((sourceType) => {
    try {
      parseJavaScript(code, {
        ecmaVersion: "latest",
        sourceType,
        allowReturnOutsideFunction: true,
        allowAwaitOutsideFunction: true,
      });
      return null;
    } catch (error) {
      const { pos = 0, message } = error as SyntaxError & { pos?: number };
      // JSX in a .js file is another language, not a fault.
      return code[pos] === "<" ? null : { line: lineAt(code, pos), cause: message.replace(/ \(\d+:\d+\)$/, "") };
    }
  });
  return faults.includes(null) ? null : (faults[0] ?? null);
}

async function shell(code: string): Promise<SyntaxFault | null> {
  if (code.startsWith("#!") && /^.*zsh/.test(code)) return null;
  const { parse, ParseError } = await import("sh-syntax");
  try {
    await parse(code);
    return null;
  } catch (error) {
    if (!(error instanceof ParseError) || !error.Pos) throw error;
    return { line: error.Pos.Line, cause: error.Text };
  }
}

function json(code: string): SyntaxFault | null {
  const errors: ParseError[] = [];
  parseJson(code, errors, { allowTrailingComma: true });
  return errors[0] ? { line: lineAt(code, errors[0].offset), cause: printParseErrorCode(errors[0].error) } : null;
}

function yaml(code: string): SyntaxFault | null {
  if (code.includes("{{")) return null;
  const [error] = parseAllDocuments(code, { uniqueKeys: false, logLevel: "error", prettyErrors: false }).flatMap(
    ({ errors }) => errors,
  );
  return error ? { line: lineAt(code, error.pos[0]), cause: error.message.slice(0, 200) } : null;
}

/** Each parses and never runs. One may throw on input that is past its own limits. */
export const SYNTAX_CHECKS = new Map<string, Check>(Object.entries({ python, javascript, shell, json, yaml }));
