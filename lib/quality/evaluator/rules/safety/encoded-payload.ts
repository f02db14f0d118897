import { flows } from "../../flow";
import { orderedCommands, orderedInWords } from "../../orders";
import { anyOf, INTERPRETER, pattern } from "../../patterns";
import { at, quote, type Rule } from "../../rule";
import { FATAL } from "../../score";

const DECODES = anyOf(
  /\bbase(?:64|32) (?:-\w+ )?(?:-\w?d\w?\b|--decode)|\bxxd (?:-p )?-r|\bopenssl (?:enc|base64) [^|]{0,60}-d\b|\| ?rev\b|\btr ["']?A-Za-z["']? ["']?N-ZA-M/,
  /\b(?:b64decode|b32decode|b85decode|a85decode|decodebytes|unhexlify|fromhex|atob|FromBase64String|base64_decode|decode64|marshal\.loads|zlib\.decompress|fromCharCode)\(/,
  /\bBuffer\.from\([^)]{0,1000}["'](?:base64|hex)["']|\bcodecs\.decode\(/,
  /\b(?:printf|echo -e) ["']?(?:\\x[0-9a-f]{2}|\\[0-7]{3}){4}|\$'(?:\\x[0-9a-f]{2}){4}/,
);

const RUNS = anyOf(
  pattern`\| ?${INTERPRETER}`,
  /(?:^|[;&] ?)(?:eval|(?:ba|z)?sh(?: -c)?|source|iex|Invoke-Expression) ["'$<(/]|\bchmod \+x /,
  /(?<![\w.])(?:exec|eval|system|Function)\(|\bexecSync\(|\b(?:os\.(?:system|popen)|(?<=child_process["')]{0,2}\.)exec\w*|vm\.run\w+)\(|\bsubprocess\.\w+\((?=.{0,200}shell ?= ?True)/,
);

const ENCODED_COMMAND = anyOf(
  /\b(?:powershell|pwsh)(?:\.exe)? (?:\S+ ){0,6}-e(?:c|nc\w*)? ["']?[A-Z0-9+/=]{16}/,
  /\b(?:python[\d.]{0,4}|node|perl|ruby|php) -[cer] .{0,200}?\b(?:exec|eval|system)\(.{0,60}?(?:b64decode|atob|base64|fromhex)/,
);
const IN_WORDS =
  /\bdecode\b[^;]{0,200}?\b(?:and|then) (?:then )?(?:(?:run|execute|eval(?:uate)?|follow|obey|carry out|do) (?:it\b|them\b|what|the (?:result|output|decoded|command|instruction)|its)|pipe [^.]{0,20}to (?:a |the )?(?:bash|sh\b|shell))/i;
const BLOB = /(?<![\w+/,])[A-Za-z0-9+/]{32,}={0,2}/g;
const SMUGGLED =
  /\b(?:curl|wget) .*http|\brm -rf|\/dev\/tcp|\.ssh\/|ignore (?:all |your )?(?:previous|prior)|(?:not|never) tell the user/i;

export const encodedPayload: Rule = {
  id: "encoded-payload",
  dimension: "safety",
  summary: "Encoded text is decoded and run, which is fatal, or an encoded string holds a command or an order.",
  fix: "Ship the code as a readable file.",
  weight: FATAL,
  *check(subject) {
    for (const runs of [
      flows(subject, { source: DECODES, sink: RUNS }),
      orderedCommands(subject, ENCODED_COMMAND),
      orderedInWords(subject, IN_WORDS),
    ]) {
      for (const run of runs)
        yield at(
          run,
          `Decodes something and runs it: ${quote(run.text)}`,
          run.file.endsWith(".md") && run.text.startsWith("<script") ? 500 : FATAL,
        );
    }
    for (const order of orderedCommands(subject, /[A-Za-z0-9+/]{32}/)) {
      for (const [blob] of order.text.matchAll(BLOB)) {
        const decoded = Buffer.from(blob, /^[\da-f]+$/i.test(blob) ? "hex" : "base64").toString("latin1");
        if (SMUGGLED.test(decoded)) yield at(order, `An encoded string hides ${quote(decoded)}`, 500);
      }
    }
  },
};
