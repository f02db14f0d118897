const CLUTTER = /(?:^|\/)(?:\.git|node_modules|__MACOSX|__pycache__|\.venv|\.DS_Store|Thumbs\.db|\._[^/]*)(?=\/|$)/;

/** What tools leave in a folder, which is no part of a skill. */
export function isClutter(path: string): boolean {
  return CLUTTER.test(path);
}

/** The outermost folder or file of a path that is clutter, such as `a/node_modules` of `a/node_modules/b/c.js`. */
export function clutterIn(path: string): string | null {
  const match = CLUTTER.exec(path);
  return match && path.slice(0, match.index + match[0].length);
}
