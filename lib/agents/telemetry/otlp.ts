import protobuf from "protobufjs";
import { AppError, isAppError, messageOf } from "@/lib/common/errors";
import { describeLimit, limit } from "@/lib/common/settings/limits";
import { type Bytes, capped, decompressed, readBytes, readText } from "@/lib/decoding/decode";
import { parseJson } from "@/lib/decoding/json";
import { amount, type Fields, fields } from "@/lib/runs/transcripts/event";

/** The part of OTLP's logs service that is read here. Decoding skips every other field. */
const { root } = protobuf.parse(`
  syntax = "proto3";
  message Request { repeated ResourceLogs resource_logs = 1; }
  message ResourceLogs { Resource resource = 1; repeated ScopeLogs scope_logs = 2; }
  message Resource { repeated KeyValue attributes = 1; }
  message ScopeLogs { repeated LogRecord log_records = 2; }
  message LogRecord {
    fixed64 time_unix_nano = 1; AnyValue body = 5; repeated KeyValue attributes = 6;
    fixed64 observed_time_unix_nano = 11; string event_name = 12;
  }
  message KeyValue { string key = 1; AnyValue value = 2; }
  message AnyValue { oneof value { string string_value = 1; int64 int_value = 3; double double_value = 4; } }
  message Response { PartialSuccess partial_success = 1; }
  message PartialSuccess { int64 rejected_log_records = 1; string error_message = 2; }
`);

const MEDIA_TYPES = { json: "application/json", protobuf: "application/x-protobuf" };

export type Encoding = keyof typeof MEDIA_TYPES;

export interface LogRecord {
  name: unknown;
  /** In milliseconds; 0 where the record has none. */
  at: number;
  /** Its own, and the session's id where only the resource has it. */
  attributes: Fields;
}

export interface PartialSuccess {
  rejectedLogRecords: number;
  errorMessage: string;
}

export function encodingOf(contentType: string | null): Encoding {
  if (contentType?.toLowerCase().startsWith(MEDIA_TYPES.json)) return "json";
  if (contentType?.toLowerCase().startsWith(MEDIA_TYPES.protobuf)) return "protobuf";
  throw new AppError(
    "unsupported",
    `OTLP comes as ${MEDIA_TYPES.json} or ${MEDIA_TYPES.protobuf}. gRPC is not served.`,
  );
}

const mostFields = (): number => 20 * limit("requestRecords");

/** Two bytes make an empty message, and each message becomes an object. */
function boundedReader(bytes: Buffer): protobuf.Reader {
  const reader = protobuf.Reader.create(bytes);
  const tag = reader.tag.bind(reader);
  let left = mostFields();
  reader.tag = () => {
    if (left-- > 0) return tag();
    throw new AppError(
      "too_large",
      `The body holds more fields than fit in ${describeLimit("requestRecords", "records")}.`,
    );
  };
  return reader;
}

async function decode(body: Bytes, encoding: Encoding): Promise<unknown> {
  const plain = capped(decompressed(body));
  if (encoding === "json") return parseJson(await readText(plain), "The body", undefined, mostFields());
  const [type, bytes] = [root.lookupType("Request"), await readBytes(plain)];
  try {
    return type.toObject(type.decode(boundedReader(bytes)), { longs: String });
  } catch (error) {
    if (isAppError(error)) throw error;
    throw new AppError("malformed", `The body is not an OTLP logs request (${messageOf(error)}).`);
  }
}

const listOf = (value: unknown): Fields[] => (Array.isArray(value) ? value.map(fields) : []);
const scalar = (value: unknown): unknown =>
  fields(value).stringValue ?? fields(value).intValue ?? fields(value).doubleValue;
const attributesOf = (owner: unknown): Fields =>
  Object.fromEntries(
    listOf(fields(owner).attributes).map(({ key, value }) => [typeof key === "string" ? key : "", scalar(value)]),
  );

export async function readLogRecords(body: Bytes, encoding: Encoding): Promise<LogRecord[]> {
  const request = fields(await decode(body, encoding));
  if (!Array.isArray(request.resourceLogs) && Object.keys(request).length > 0)
    throw new AppError(
      "malformed",
      "The body has no resourceLogs list. Only logs are taken here, not metrics or traces.",
    );
  return listOf(request.resourceLogs).flatMap(({ resource, scopeLogs }) => {
    const session = attributesOf(resource)["session.id"];
    return listOf(scopeLogs)
      .flatMap(({ logRecords }) => listOf(logRecords))
      .map((record) => {
        const attributes: Fields = { "session.id": session, ...attributesOf(record) };
        return {
          name: attributes["event.name"] ?? (record.eventName || scalar(record.body)),
          at: Math.round((amount(record.timeUnixNano) || amount(record.observedTimeUnixNano)) / 1e6),
          attributes,
        };
      });
  });
}

/** OTLP answers in the encoding that it was asked in. */
export function exportResponse(encoding: Encoding, partialSuccess?: PartialSuccess): Response {
  if (encoding === "json") return Response.json({ partialSuccess });
  const bytes = root.lookupType("Response").encode({ partialSuccess }).finish();
  return new Response(new Uint8Array(bytes), { headers: { "content-type": MEDIA_TYPES.protobuf } });
}
