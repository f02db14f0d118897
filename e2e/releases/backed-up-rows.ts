import { openBackup } from "@/lib/maintenance/backup/read-backup";

/** Each table of a backup, with its rows as COPY wrote them. */
export async function backedUpRows(bytes: Buffer) {
  const backup = await openBackup([bytes]);
  const tables = backup.manifest.tables.map((table) => ({ ...table, rows: [] as string[] }));
  await backup.read(async ({ name }, rows) => {
    tables.find((table) => table.name === name).rows.push(...rows.toString().split("\n").slice(0, -1));
  });
  return tables;
}
