import { closeSync, mkdtempSync, openSync, readSync, rmSync, writeSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

const PRINT_BYTES = 16;
const SLOT_BYTES = PRINT_BYTES + 4;
const FIRST_SLOTS = 2 ** 16;
const SLOTS_PER_READ = 4096;

/** Counts fingerprints in a hash table on disk, so that a file of any size takes the same memory. */
export class DiskTally {
  private folder?: string;
  private file = -1;
  private slots = 0;
  private used = 0;
  private readonly slot = Buffer.alloc(SLOT_BYTES);

  /** How many times this fingerprint came before. */
  readonly count = (print: string): number => {
    if (this.used * 2 >= this.slots) this.grow();
    const before = this.add(Buffer.from(print, "hex"), 1);
    if (before === 0) this.used++;
    return before;
  };

  close(): void {
    if (!this.folder) return;
    closeSync(this.file);
    rmSync(this.folder, { recursive: true, force: true });
  }

  private add(print: Buffer, amount: number): number {
    for (let place = print.readUIntBE(0, 6) % this.slots; ; place = (place + 1) % this.slots) {
      // A slot that was never written reads as zeros, or not at all.
      readSync(this.file, this.slot.fill(0), 0, SLOT_BYTES, place * SLOT_BYTES);
      const before = this.slot.readUInt32BE(PRINT_BYTES);
      if (before > 0 && print.compare(this.slot, 0, PRINT_BYTES) !== 0) continue;
      print.copy(this.slot);
      this.slot.writeUInt32BE(before + amount, PRINT_BYTES);
      writeSync(this.file, this.slot, 0, SLOT_BYTES, place * SLOT_BYTES);
      return before;
    }
  }

  private grow(): void {
    const old = this.file;
    this.folder ??= mkdtempSync(path.join(tmpdir(), "skillgauge-ids-"));
    this.slots = Math.max(FIRST_SLOTS, this.slots * 4);
    this.file = openSync(path.join(this.folder, String(this.slots)), "w+");
    if (old < 0) return;
    const block = Buffer.alloc(SLOTS_PER_READ * SLOT_BYTES);
    for (let position = 0; readSync(old, block.fill(0), 0, block.length, position) > 0; position += block.length) {
      for (let start = 0; start < block.length; start += SLOT_BYTES) {
        const count = block.readUInt32BE(start + PRINT_BYTES);
        if (count > 0) this.add(block.subarray(start, start + PRINT_BYTES), count);
      }
    }
    closeSync(old);
  }
}
