import { execFileSync } from "node:child_process";
import { formatNumber } from "@/lib/common/format";

export interface Result {
  job: string;
  baseline: string;
  ratio: number;
  detail: string;
}

export const ms = (value: number): string => `${formatNumber(value, value < 10 ? 2 : 0)} ms`;

export async function timed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1] as number;
}

export function residentMiB(pid: number | undefined): number {
  return Number(execFileSync("ps", ["-o", "rss=", "-p", String(pid)], { encoding: "utf8" })) / 1024;
}

export function progress(text: string): void {
  process.stderr.write(`${new Date().toISOString().slice(11, 19)} ${text}\n`);
}

/** Fails on anything but a 200, so that a quick error never counts as a quick page. */
export async function fetchOk(url: string, key: string, init: RequestInit = {}): Promise<string> {
  const response = await fetch(url, { ...init, headers: { authorization: `Bearer ${key}` } });
  const body = await response.text();
  if (response.status !== 200) throw new Error(`${url} answered ${response.status}: ${body.slice(0, 300)}`);
  return body;
}
