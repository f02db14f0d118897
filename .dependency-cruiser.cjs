const { readdirSync } = require("node:fs");

const TESTS = "\\.test\\.tsx?$|/testing/|/fixtures/";
const forbid = (name, from, to) => ({ name, severity: "error", from, to });

/** Lowest first. A folder may import only those before it, so there can be no cycle between them, not even of types. */
const LAYERS = {
  lib: `common core client decoding api model search accounts skills alerts runs quality catalog gate trials evaluations
    leaderboard overlaps uploads machines rollouts curation attention agents maintenance demo server cli`,
  components: `ui charts shell accounts connect curation maintenance upload leaderboard deployments machines skill catalog
    trials evaluations rollouts today`,
};

function oneWay(root) {
  const order = LAYERS[root].split(/\s+/);
  const unplaced = readdirSync(`${__dirname}/${root}`).find((name) => !order.includes(name));
  if (unplaced) throw new Error(`Give ${root}/${unplaced} its place in LAYERS, in .dependency-cruiser.cjs.`);
  return order.map((name, at) =>
    forbid(
      `${root}-${name}-imports-only-lower-folders`,
      { path: `^${root}/${name}/` },
      { path: `^${root}/`, pathNot: `^${root}/(${order.slice(0, at + 1).join("|")})/` },
    ),
  );
}

module.exports = {
  forbidden: [
    forbid("no-cycles", {}, { circular: true, viaOnly: { dependencyTypesNot: ["type-only"] } }),
    { ...forbid("no-cycles-between-folders", {}, { circular: true }), scope: "folder" },
    ...Object.keys(LAYERS).flatMap(oneWay),
    forbid("imports-resolve", { path: "^(app|components|lib|db)/" }, { couldNotResolve: true, path: "^(@/|\\.)" }),
    forbid("common-knows-no-database", { path: "^lib/(common|core|client|decoding)/" }, { path: "^db/" }),
    forbid(
      "core-runs-in-browsers",
      { path: "^lib/core/" },
      { path: "^lib/common/(settings/|terminal)", reachable: true },
    ),
    forbid("core-needs-no-node", { path: "^lib/core/" }, { dependencyTypes: ["core"] }),
    forbid("db-knows-no-feature", { path: "^db/" }, { path: "^(app|components|lib)/", pathNot: "^lib/(core|common)/" }),
    forbid("views-are-handed-their-actions", { path: "^components/" }, { path: "^app/" }),
    forbid(
      "retrieval-stands-alone",
      { path: "^lib/gate/retrieval/" },
      { path: "^lib/gate/(gaps|preview)/", reachable: true },
    ),
    forbid("lib-knows-no-page", { path: "^lib/" }, { path: "^(app|components)/" }),
    forbid(
      "lib-knows-no-framework",
      { path: "^(lib|db)/", pathNot: "^lib/cli/commands/serve\\.ts$" },
      { path: "^node_modules/(next|react|react-dom)/" },
    ),
    forbid("pages-know-no-command", { path: "^(app|components)/" }, { path: "^lib/cli/" }),
  ],
  options: {
    tsPreCompilationDeps: true,
    exclude: TESTS,
    doNotFollow: "node_modules",
    tsConfig: { fileName: "tsconfig.json" },
    enhancedResolveOptions: {
      extensions: [".ts", ".tsx", ".js", ".mjs"],
      exportsFields: ["exports"],
      conditionNames: ["import", "require", "node", "default"],
    },
  },
};
