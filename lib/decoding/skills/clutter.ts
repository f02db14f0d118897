const CLUTTER = /(?:^|\/)(?:\.git|node_modules|__MACOSX|__pycache__|\.venv|\.DS_Store|Thumbs\.db|\._[^/]*)(?:\/|$)/;

/** What tools leave in a folder, which is no part of a skill. */
export function isClutter(path: string): boolean {
  return CLUTTER.test(path);
}
