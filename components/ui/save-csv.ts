import type { Cell } from "@/lib/decoding/write-csv";

/** Hands the browser a file to save, written as the server writes its own exports. */
export async function saveCsv(title: string, rows: Cell[][]): Promise<void> {
  const { toCsv } = await import("@/lib/decoding/write-csv");
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob(["\uFEFF", toCsv(rows)], { type: "text/csv" }));
  link.download = `${title.toLowerCase().replace(/[^a-z0-9]+/g, "-")}.csv`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
