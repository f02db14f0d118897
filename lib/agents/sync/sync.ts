import { mkdirSync, rmdirSync } from "node:fs";
import path from "node:path";
import { lock } from "proper-lockfile";
import { callApi, findServer, type Server } from "@/lib/client/client";
import { AppError, messageOf } from "@/lib/common/errors";
import { type Assignment, assignmentSchema, verdictsSchema } from "@/lib/machines/schemas";
import { fields, parsed, text } from "@/lib/runs/transcripts/event";
import { readIfThere, replaceFile } from "../machine/files";
import { applyChange, planEdits } from "../settings/changes";
import type { Setup } from "../settings/setup";
import { examine, holdOn } from "./examine";
import { download, exists, intactCopy, isPristine, SkillsFolder } from "./install";
import { askForAssignment } from "./quick-check";
import { outcomeOf, type SyncChange, type Synced } from "./report";
import { type Follower, heldSkills, readState, type SyncState, stateFile } from "./state";

const PATIENCE_MS = 30_000;
const LOCK = {
  realpath: false,
  stale: 20_000,
  retries: { retries: 600, minTimeout: 100, maxTimeout: 100 },
  onCompromised: () => {},
};

export interface SyncOptions {
  cwd: string;
  dryRun?: boolean;
  /** Applies the last policy to what is on disk, without calling the server. */
  offline?: boolean;
}

/** One pass that brings one agent in step. */
class Sync {
  readonly changes: SyncChange[] = [];
  readonly problems: string[] = [];
  readonly state: SyncState;
  private readonly skills: SkillsFolder;
  private reported?: string;

  constructor(
    private readonly follower: Follower,
    private readonly setup: Setup,
    private readonly options: SyncOptions,
  ) {
    this.state = readState(follower.folder);
    this.skills = new SkillsFolder(follower.places.installRoot());
  }

  async follow(): Promise<void> {
    const { state, options } = this;
    if (!options.dryRun) this.skills.recover();
    const server = await findServer("reporter");
    const news = options.offline
      ? undefined
      : await this.fetchAssignment(server).catch(this.noting("The last policy holds, since the server gave no other"));
    const isLive = news !== undefined;
    // Until all is done, the next start must not take this for a finished sync.
    Object.assign(state, { etag: undefined, ...(news && { assignment: news.assignment, serverUrl: server.url }) });
    await this.judge(isLive ? server : undefined);
    // An empty list is believed only with fresh verdicts.
    if (news && (this.problems.length === 0 || news.assignment.skills.length > 0))
      await this.install(server, news.assignment);
    await this.judge(isLive ? server : undefined);
    await this.setSwitches();
    if (isLive) await this.report(server);
    if (this.problems.length === 0) state.etag = news?.etag;
    const faults = this.problems.length;
    if (news) this.noteClashes(news.assignment);
    state.hasClashes = this.problems.length > faults;
    await this.save();
  }

  /** Takes out all that sync put on the machine. */
  async leave(): Promise<void> {
    const { state, options } = this;
    if (!options.dryRun) this.skills.recover();
    for (const name of Object.keys(state.installed)) await this.remove(name);
    state.assignment = undefined;
    await this.setSwitches();
    for (
      let folder = this.skills.root;
      !options.dryRun && state.madeFolder && folder.startsWith(state.madeFolder);
      folder = path.dirname(folder)
    ) {
      try {
        rmdirSync(folder);
      } catch {
        break;
      }
    }
    Object.assign(state, { etag: undefined, skills: [], verdicts: {}, madeFolder: undefined });
    await this.save();
  }

  private noting(what: string): (error: unknown) => undefined {
    return (error) => void this.problems.push(`${what}: ${messageOf(error)}`);
  }

  private async save(): Promise<void> {
    if (!this.options.dryRun) await replaceFile(stateFile(this.follower.folder), JSON.stringify(this.state));
  }

  private async fetchAssignment(server: Server): Promise<{ assignment: Assignment; etag?: string }> {
    const { status, etag, body } = await askForAssignment(
      server,
      this.follower,
      this.state,
      PATIENCE_MS,
      this.options.dryRun,
    );
    if (status === 304 && this.state.assignment)
      return { assignment: this.state.assignment, etag: this.state.etag ?? etag };
    if (status !== 200) throw new Error(text(fields(parsed(body)).detail) ?? `It answered ${status}.`);
    const { data } = assignmentSchema.safeParse(parsed(body));
    if (!data) throw new Error("Its reply is not an assignment.");
    return { assignment: data, etag };
  }

  /** Tells the server what is installed, unless it has just been told the same. */
  private async report(server: Server): Promise<void> {
    const { state, follower, setup, options } = this;
    const isOff = (held: unknown): boolean => held !== undefined && state.assignment?.enforce === "block";
    const skills = state.skills.map(({ name, digest, origin, synced, held }) => ({
      // The server refuses a blank name, and with it the whole list.
      name: name.trim().slice(0, 200) || "(no name)",
      digest,
      origin,
      synced,
      off: isOff(held),
    }));
    const json = { agent: setup.agent, deployment: follower.deployment, skills, dryRun: options.dryRun };
    if (this.reported === JSON.stringify(json)) return;
    this.reported = JSON.stringify(json);
    await callApi(server, `/machines/${encodeURIComponent(follower.machine)}/skills`, {
      method: "PUT",
      json,
      timeoutMs: PATIENCE_MS,
    })
      .then((reply) => {
        state.verdicts = Object.fromEntries(
          verdictsSchema.parse(reply).verdicts.map((verdict) => [verdict.digest, verdict]),
        );
      })
      .catch(this.noting("The server was not told what is installed"));
  }

  private async judge(server: Server | undefined): Promise<void> {
    Object.assign(this.state, await examine(this.follower, this.state, this.options.cwd));
    if (server) await this.report(server);
    for (const skill of this.state.skills) skill.held = await holdOn(skill, this.state);
  }

  private async install(server: Server, { skills: wanted }: Assignment): Promise<void> {
    const { installed, verdicts } = this.state;
    for (const [name, copies] of Object.entries(installed)) {
      if (wanted.some((skill) => skill.name === name)) continue;
      // A server that has lost its data lists nothing too, but it does not know these files either.
      if (
        wanted.length > 0 ||
        copies.some(({ version }) => verdicts[version]) ||
        !intactCopy(path.join(this.skills.root, name), copies)
      )
        await this.remove(name);
      else this.problems.push(`${name} was kept: the server lists nothing at all, and does not know this skill.`);
    }
    for (const skill of wanted) await this.put(server, skill).catch(this.noting(skill.name));
  }

  private async put(server: Server, wanted: Assignment["skills"][number]): Promise<void> {
    const { state, options } = this;
    const { name, version } = wanted;
    const [folder, copies] = [
      path.join(this.skills.root, name),
      Object.hasOwn(state.installed, name) ? state.installed[name] : undefined,
    ];
    const isThere = exists(folder);
    if (isThere && !copies) return;
    if (state.skills.some((skill) => skill.folder === folder && skill.synced && skill.digest === version)) return;
    const action = !isThere ? "install" : copies?.some((copy) => copy.version === version) ? "restore" : "update";
    if (options.dryRun) return void this.changes.push({ action, name, setAside: this.wouldSetAside(name) });
    const files = await download(server, wanted);
    if (copies?.some((earlier) => state.verdicts[earlier.version]?.held)) state.withdrawn[name] = Date.now();
    const copy = { version, files: files.map((file) => file.path) };
    state.madeFolder = mkdirSync(this.skills.root, { recursive: true }) ?? state.madeFolder;
    state.installed[name] = [...(copies ?? []), copy];
    await this.save();
    this.changes.push({
      action,
      name,
      setAside: this.skills.replace(name, files, this.wouldSetAside(name) !== undefined),
    });
    state.installed[name] = [copy];
  }

  private wouldSetAside(name: string): string | undefined {
    const folder = path.join(this.skills.root, name);
    return exists(folder) && !isPristine(folder, this.state.installed[name]) ? this.skills.aside : undefined;
  }

  private async remove(name: string): Promise<void> {
    const aside = this.wouldSetAside(name);
    this.changes.push({
      action: "remove",
      name,
      setAside: this.options.dryRun ? aside : this.skills.replace(name, undefined, aside !== undefined),
    });
    delete this.state.installed[name];
    this.state.withdrawn[name] = Date.now();
    await this.save();
  }

  /** The user's own folder stays, so the deployment's skill of that name cannot be installed. */
  private noteClashes({ skills: wanted }: Assignment): void {
    for (const { name, version } of wanted) {
      const folder = path.join(this.skills.root, name);
      const isSame = this.state.skills.some((skill) => skill.folder === folder && skill.digest === version);
      if (!Object.hasOwn(this.state.installed, name) && exists(folder) && !isSame)
        this.problems.push(`${name} was not installed: ${folder} is not sync's to replace. Move it away first.`);
    }
  }

  private async setSwitches(): Promise<void> {
    const { state, setup, options } = this;
    const held = state.assignment?.enforce === "block" ? heldSkills(state) : [];
    const switches = { ...state.switches };
    try {
      const changes = await planEdits(setup.switchOff?.({ held, all: state.skills, switches }) ?? []);
      // Saved first: a switch that was set and not remembered would stay for ever.
      const before = state.switches;
      state.switches = { ...before, ...switches };
      await this.save();
      if (!options.dryRun) for (const change of changes) await applyChange(change);
      for (const name of Object.keys(state.switches))
        if (Object.hasOwn(before, name) !== Object.hasOwn(switches, name))
          this.changes.push({ action: Object.hasOwn(switches, name) ? "turn off" : "turn on", name });
      state.switches = switches;
    } catch (error) {
      this.noting("The agent's settings were left alone")(error);
    }
  }
}

async function inTurn(
  follower: Follower,
  setup: Setup,
  options: SyncOptions,
  work: (sync: Sync) => Promise<void>,
): Promise<Synced> {
  const release = options.dryRun ? undefined : await lock(stateFile(follower.folder), LOCK);
  try {
    const file = stateFile(follower.folder);
    // Taken for empty, it would make sync's own skills and switches look like the user's, for good.
    if (parsed((await readIfThere(file)) ?? "{}") === undefined)
      throw new AppError(
        "malformed",
        `${file} is damaged, so sync cannot tell what it installed. Delete that file and the deployment's skills in ${follower.places.installRoot()}, and check which skills the agent's settings turn off. Then run this again.`,
      );
    const sync = new Sync(follower, setup, options);
    await work(sync);
    return outcomeOf(follower, sync.state, sync.changes, sync.problems);
  } finally {
    await release?.().catch(() => {});
  }
}

/** Installs, updates and removes the deployment's skills, and applies its policy to the others. */
export function syncAgent(follower: Follower, setup: Setup, options: SyncOptions): Promise<Synced> {
  return inTurn(follower, setup, options, (sync) => sync.follow());
}

export function stopFollowing(follower: Follower, setup: Setup, options: SyncOptions): Promise<Synced> {
  return inTurn(follower, setup, options, (sync) => sync.leave());
}
