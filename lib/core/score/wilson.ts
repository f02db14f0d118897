const Z = 1.96;

/** Wilson's 95% interval around a share `p` of `n`, on a scale from 0 to `top`. */
export function wilsonInterval(p: number, n: number, top = 1): [low: number, high: number] {
  const centre = p + (Z * Z) / (2 * n);
  const margin = Z * Math.sqrt((p * (1 - p)) / n + (Z * Z) / (4 * n * n));
  const scale = top / (1 + (Z * Z) / n);
  return [p === 0 ? 0 : Math.max(0, (centre - margin) * scale), Math.min(top, (centre + margin) * scale)];
}
