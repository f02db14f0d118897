export interface RunningRollout {
  id: number;
  versionId: number;
  againstId: number;
  share: number;
}

/** What a deployment's rollouts add to its policy. Versions are given by id. */
export interface Staging {
  /** Tells one deployment's state at one time from every other. */
  edition: string;
  proven: ReadonlySet<number>;
  rolledBack: ReadonlySet<number>;
  /** By the proven version that each is set against. */
  running: ReadonlyMap<number, RunningRollout>;
}

export const UNSTAGED: Staging = { edition: "", proven: new Set(), rolledBack: new Set(), running: new Map() };
