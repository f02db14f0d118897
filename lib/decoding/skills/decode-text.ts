export interface DecodedText {
  /** With no byte-order mark and no NUL, and with LF line ends. */
  text: string;
  encoding: "UTF-8" | "UTF-8 with a byte-order mark" | "UTF-16" | "Windows-1252";
  crlf: boolean;
}

const SNIFFED_BYTES = 8192;

/** Null for a binary file. A stray NUL does not make a script binary: shells run it all the same. */
export function decodeText(bytes: Uint8Array): DecodedText | null {
  const decoded = decode(bytes);
  const head = decoded.text.slice(0, SNIFFED_BYTES);
  let controls = 0;
  for (let index = 0; index < head.length; index++) {
    const code = head.charCodeAt(index);
    if (code < 9 || (code > 13 && code < 27)) controls++;
  }
  if (controls > 2 && controls > head.length / 20 && !head.startsWith("#!")) return null;
  const text = decoded.text.replaceAll("\0", "").replace(/\r\n?/g, "\n");
  return { text, encoding: decoded.encoding, crlf: decoded.text.includes("\r") };
}

function decode(bytes: Uint8Array): Omit<DecodedText, "crlf"> {
  const [first, second, third] = bytes;
  if (first === 0xff && second === 0xfe) return { text: new TextDecoder("utf-16le").decode(bytes), encoding: "UTF-16" };
  if (first === 0xfe && second === 0xff) return { text: new TextDecoder("utf-16be").decode(bytes), encoding: "UTF-16" };
  const marked = first === 0xef && second === 0xbb && third === 0xbf;
  const text = new TextDecoder().decode(bytes);
  // One broken byte in UTF-8 must not garble, and so hide, the other characters.
  const legacy = text.includes("\uFFFD") && !/[\u0080-\uFFFC]/.test(text);
  if (legacy) return { text: new TextDecoder("windows-1252").decode(bytes), encoding: "Windows-1252" };
  return { text, encoding: marked ? "UTF-8 with a byte-order mark" : "UTF-8" };
}
