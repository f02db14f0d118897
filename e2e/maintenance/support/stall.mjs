// Loaded into a server with --import. It holds the server at a known point and says so, so that no kill needs luck.
import { subscribe } from "node:diagnostics_channel";
import { writeSync } from "node:fs";

const say = (line) => writeSync(2, `${line}\n`);

// STALL_AT_SCHEMA: the process freezes as it begins that migration, with its transaction open.
const write = process.stderr.write.bind(process.stderr);
process.stderr.write = (line, ...rest) => {
  if (!String(line).includes(`"schema":${process.env.STALL_AT_SCHEMA},"msg":"migrating"`)) return write(line, ...rest);
  say(`${line}stalled`);
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
};

// STALL_PATHS: after SIGUSR2 the work goes on but no reply leaves, until each path has an unanswered POST.
const paths = process.env.STALL_PATHS?.split(" ") ?? [];
const unanswered = new Set();
let holding = false;

function sayIfStalled() {
  const open = [...unanswered].map(({ path }) => path);
  if (holding && paths.every((path) => open.includes(path))) say("stalled");
}

process.on("SIGUSR2", () => {
  holding = true;
  sayIfStalled();
});

subscribe("http.server.request.start", ({ request, response }) => {
  if (request.method !== "POST") return;
  const call = { path: request.url.split("?")[0] };
  unanswered.add(call);
  for (const method of ["flushHeaders", "write", "end"]) {
    const send = response[method].bind(response);
    response[method] = (...args) => {
      if (holding && unanswered.has(call)) return true;
      unanswered.delete(call);
      return send(...args);
    };
  }
  sayIfStalled();
});
