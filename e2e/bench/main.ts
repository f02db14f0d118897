import { readdirSync } from "node:fs";
import { cpus, totalmem } from "node:os";
import { parseArgs } from "node:util";
import { formatNumber } from "@/lib/common/format";
import { progress, type Result } from "./measure";

interface Benchmark {
  run(options: { quick: boolean }): AsyncIterable<Result> | Promise<Result[]>;
}

const { values, positionals } = parseArgs({
  options: { quick: { type: "boolean", default: false } },
  allowPositionals: true,
});
const all = readdirSync(import.meta.dirname).flatMap((file) => /^(.+)\.bench\.ts$/.exec(file)?.[1] ?? []);
const unknown = positionals.find((name) => !all.includes(name));
if (unknown) {
  console.error(`There is no benchmark "${unknown}". There are: ${all.join(", ")}.`);
  process.exit(2);
}

console.log(
  `${cpus().length} × ${cpus()[0]?.model}, ${formatNumber(totalmem() / 2 ** 30)} GiB, Node ${process.versions.node}`,
);
for (const name of positionals.length > 0 ? positionals : all.reverse()) {
  progress(name);
  const benchmark: Benchmark = await import(`./${name}.bench.ts`);
  for await (const { job, baseline, ratio, detail } of await benchmark.run(values)) {
    console.log(`\n${formatNumber(ratio, ratio < 10 ? 2 : 0)}×  ${job}\n    baseline: ${baseline}\n    ${detail}`);
  }
}
