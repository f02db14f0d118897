import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { giveWay, pageStarted } from "./give-way";

test("a loop lets others in when its slice is over, and not before", async () => {
  const now = vi.spyOn(performance, "now").mockReturnValue(1000);
  onTestFinished(() => now.mockRestore());
  await giveWay();
  const other = vi.fn();
  setImmediate(other);
  await giveWay();
  expect(other).not.toHaveBeenCalled();
  now.mockReturnValue(1016);
  await giveWay();
  expect(other).toHaveBeenCalled();
});

test("a bulk write waits for a page, though not for ever, and the page's own work does not", async () => {
  onTestFinished(pageStarted());
  const order: string[] = [];
  await Promise.all([
    giveWay({ toPages: true }).then(() => order.push("bulk")),
    giveWay()
      .then(() => sleep(20))
      .then(() => order.push("page")),
  ]);
  expect(order).toEqual(["page", "bulk"]);
});

test("two jobs take turns, and a request that comes during one's step is read before the other's", async () => {
  const order: string[] = [];
  const job = async (name: string) => {
    for (let step = 0; step < 3; step++) {
      await giveWay({ toPages: true });
      order.push(name);
      setImmediate(() => order.push("-"));
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
    }
  };
  await Promise.all([job("a"), job("b")]);
  expect(order.join("")).toBe("a-b-a-b-a-b");
});
