import { setTimeout as sleep } from "node:timers/promises";
import { parentPort, workerData } from "node:worker_threads";

const { url, bodies, key } = workerData;

/** @param {number} n @returns {Promise<number>} */
async function probe(n) {
  const [start, body] = [performance.now(), bodies[n % bodies.length]];
  const response = await fetch(url, {
    method: body ? "POST" : "GET",
    body,
    headers: { authorization: `Bearer ${key}` },
  });
  await response.arrayBuffer();
  if (response.status !== 200) throw new Error(`${url} answered ${response.status}.`);
  return performance.now() - start;
}

const times = [];
let isOver = false;
parentPort?.once("message", () => {
  isOver = true;
});
await probe(0);
parentPort?.postMessage("ready");
do times.push(await probe(times.length));
while (!(await sleep(20, isOver)));
parentPort?.postMessage(times);
