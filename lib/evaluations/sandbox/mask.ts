import { MASK } from "@/lib/common/mask-secrets";
import { type ModelEnv, modelKeys } from "@/lib/model/endpoints";

/** Shorter values are switches such as `1` or `true`, and masking them would wreck the output. */
const SHORTEST_SECRET = 6;

export type Mask = (text: string, wasCut?: boolean) => string;

/** Masks the values as they are, and as JSON, URLs, base64 and hex spell them. */
export function maskOf(values: string[]): Mask {
  const spellings = values
    .filter((value) => value.length >= SHORTEST_SECRET)
    .flatMap((value) => [
      value,
      JSON.stringify(value).slice(1, -1),
      encodeURIComponent(value),
      Buffer.from(value).toString("hex"),
      // The last group of base64 depends on what follows the value.
      Buffer.from(value)
        .toString("base64")
        .slice(0, 4 * Math.floor(Buffer.byteLength(value) / 3)),
    ])
    .sort((a, b) => b.length - a.length);
  return (text, wasCut) => {
    const masked = spellings.reduce((rest, secret) => rest.replaceAll(secret, MASK), text);
    // A cut may fall within a secret.
    return wasCut ? masked.slice(0, Math.max(0, masked.length - (spellings[0]?.length ?? 0))) : masked;
  };
}

/** Local endpoints take a plain word for a key, and masking that would alter the work. */
export function keyMask(env: ModelEnv, others: string[] = []): Mask {
  return maskOf([...others, ...modelKeys(env).filter((key) => key.length >= 12)]);
}
