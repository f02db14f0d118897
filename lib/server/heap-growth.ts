import { constants, type NodeGCPerformanceDetail, PerformanceObserver } from "node:perf_hooks";
import { getHeapStatistics, setFlagsFromString } from "node:v8";

const LARGE_HEAP_BYTES = 128 * 1024 * 1024;

/**
 * Where memory is plentiful, V8 lets garbage grow to three times what is in use, and a large catalog is a lot in use.
 * A small heap is left more room, since collecting it as often would slow one page in ten.
 */
export function limitHeapGrowth(): void {
  let percent = 0;
  new PerformanceObserver((list) => {
    const kinds = list.getEntries().map((entry) => (entry as { detail?: NodeGCPerformanceDetail }).detail?.kind);
    if (!kinds.includes(constants.NODE_PERFORMANCE_GC_MAJOR)) return;
    const wanted = getHeapStatistics().used_heap_size > LARGE_HEAP_BYTES ? 30 : 100;
    if (wanted !== percent) setFlagsFromString(`--heap-growing-percent=${wanted}`);
    percent = wanted;
  }).observe({ entryTypes: ["gc"] });
}
