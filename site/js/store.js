// What the reader keeps in this browser. Where storage is blocked or full, it lasts until the page is left.
import { root } from "./site.js";

const fallback = new Map();
// Several digests can share one host.
const key = (name) => `digest:${root.pathname}:${name}`;

export function load(name) {
  try {
    return fallback.get(name) ?? JSON.parse(localStorage.getItem(key(name))) ?? {};
  } catch {
    return {};
  }
}

export function update(name, change) {
  const value = load(name);
  change(value);
  try {
    localStorage.setItem(key(name), JSON.stringify(value));
  } catch {
    fallback.set(name, value);
  }
}
