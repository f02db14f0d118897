import { giveWay } from "./give-way";

/** A reply's body that is made only as fast as it is read, and stops being made when its reader leaves. */
export function byteStream(pieces: AsyncGenerator<string | Uint8Array>): ReadableStream<Uint8Array> {
  return new ReadableStream({
    async pull(stream) {
      await giveWay();
      const { done, value } = await pieces.next();
      if (done) stream.close();
      else stream.enqueue(typeof value === "string" ? Buffer.from(value) : value);
    },
    cancel: async () => void (await pieces.return(undefined)),
  });
}
