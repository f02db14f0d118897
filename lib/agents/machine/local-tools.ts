import { randomUUID } from "node:crypto";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { callApi } from "@/lib/client/client";
import { DAY_MS } from "@/lib/common/days";
import { AppError, isAppError, messageOf } from "@/lib/common/errors";
import { parse } from "@/lib/common/parse";
import { shortName } from "@/lib/runs/transcripts/run-id";
import type { ToolBackend } from "../mcp/server";
import { ASK_FOR_RATING, TOOLS, type ToolName } from "../mcp/tools";
import { connectedServer, isSamePlace } from "./connected-server";
import { type Connection, readConnection } from "./connection";
import { Outbox, type Parcel } from "./outbox";
import { patienceMs } from "./patience";
import { type LoggedRun, SessionLog } from "./session-log";

const PATIENCE_MS = 30_000;
/** Long enough for a healthy server to say that a report is wrong, and too short to hold the agent up. */
const REPORT_PATIENCE_MS = patienceMs(1000);
const GRACE_MS = patienceMs(250);
const RETRY_MS = 30_000;
const BY_NAME_WITHIN_MS = 3_600_000;

type Reply = Record<string, unknown>;

/** The stdio MCP server's tools. Finding and loading skills need the server; reporting does not. */
export class LocalTools implements ToolBackend {
  readonly explain = messageOf;
  private readonly outbox: Outbox;
  private readonly startedWith: Connection | undefined;

  constructor(
    private readonly folder: string,
    private readonly options: { connection?: string; machine?: string; deployment?: string },
  ) {
    this.outbox = new Outbox(path.join(folder, "outbox"), () => connectedServer(options.connection));
    this.startedWith = this.connection();
    void this.flush();
    setInterval(() => this.flush(), RETRY_MS).unref();
  }

  async call(name: ToolName, input: unknown): Promise<Reply> {
    if (name === "report_execution") return this.report(input);
    if (name !== "rate_skill") return this.ask(name, input, PATIENCE_MS);
    const given = parse(TOOLS.rate_skill.input, input);
    if ((given.rating != null) === Boolean(given.skip))
      throw new AppError("invalid", "rating: give either a rating from 1 to 5 or skip: true");
    const reply = { execution: given.execution, rating: given.rating ?? null, skipped: Boolean(given.skip) };
    // Behind a report that still waits, the server would not know the run.
    if (this.hookRun(given) || (await this.outbox.waiting()).length > 0)
      return this.queue({ calls: [{ name, input: given }] }, reply);
    return this.askOrQueue(name, given, reply);
  }

  private async report(input: unknown): Promise<Reply> {
    const given = parse(TOOLS.report_execution.input, input);
    const { success, rating, reason, skip } = given;
    if (rating != null && skip) throw new AppError("invalid", "rating: give either a rating from 1 to 5 or skip: true");
    if (!given.execution && !given.skill)
      throw new AppError("invalid", "Give execution or, for a skill that you loaded yourself, skill.");
    const found = this.hookRun(given);
    // The id is made here, so that a report sent twice is one run.
    const execution = found?.run.id ?? given.execution ?? `mcp-${randomUUID()}`;
    const isRated = rating != null || skip;
    const reply = { execution, success, ...(!isRated && { next: ASK_FOR_RATING }) };
    if (!found) return this.askOrQueue("report_execution", { ...given, execution, opens: !given.execution }, reply);
    const { id, skill, at } = found.run;
    found.log.add({ reported: id });
    // The agent's own counts are left out: the transcript has the measured ones.
    const use = { id, skill, at, success, decidedBy: "agent", machine: this.options.machine } as const;
    return this.queue(
      { uses: [use], calls: isRated ? [{ name: "rate_skill", input: { execution, rating, reason, skip } }] : [] },
      reply,
    );
  }

  /** The run that a hook opened under this id or, given only a name, the latest open run of that skill. */
  private hookRun({
    execution,
    skill,
  }: {
    execution?: string | null;
    skill?: string | null;
  }): { run: LoggedRun; log: SessionLog } | undefined {
    if (execution && !execution.startsWith("use-")) return undefined;
    for (const log of SessionLog.recent(this.folder, execution ? 30 * DAY_MS : BY_NAME_WITHIN_MS)) {
      const run = execution
        ? log.runs.get(execution)
        : log.open.findLast((open) => shortName(open.skill) === shortName(skill ?? ""));
      if (run) return { run, log };
    }
  }

  private connection(): Connection | undefined {
    return this.options.connection ? readConnection(this.options.connection) : undefined;
  }

  /** The one that this process was started with is unknown to a server that the agent has since moved to. */
  private deployment(): string | undefined {
    const now = this.connection();
    return now && !isSamePlace(now, this.startedWith) ? now.deployment : this.options.deployment;
  }

  /** The server is looked up for each call, since the agent may have started before it did. */
  private async ask(name: ToolName, json: unknown, timeoutMs: number): Promise<Reply> {
    return callApi(await connectedServer(this.options.connection), `/tools/${name}`, {
      json,
      query: { deployment: this.deployment() },
      timeoutMs,
    });
  }

  private askOrQueue(name: ToolName, input: object, reply: Reply): Promise<Reply> {
    return this.ask(name, input, REPORT_PATIENCE_MS).catch((error) => {
      if (!isAppError(error) || !["unavailable", "rate_limited", "unauthenticated"].includes(error.kind)) throw error;
      return this.queue({ calls: [{ name, input, deployment: this.deployment() }] }, reply);
    });
  }

  private async queue(parcel: Parcel, reply: Reply): Promise<Reply> {
    await this.outbox.put(parcel);
    await Promise.race([this.flush(), sleep(GRACE_MS, undefined, { ref: false })]);
    return reply;
  }

  private flush(): Promise<void> {
    return this.outbox.send(PATIENCE_MS).catch(() => {});
  }
}
