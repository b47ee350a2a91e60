// All that the reader keeps in this browser. Every page and tab follows it, each action can be undone, and each failure
// is said. An edit is [table, key, value]; without a value it removes the key.
import { button, root } from "./site.js";

// Several digests can share one host.
const PREFIX = `digest:${root.pathname}:`;
const NOT_KEPT = "That was not kept: this browser’s storage is full or blocked.";
const followers = [];
const line = document.body.appendChild(Object.assign(document.createElement("p"), { className: "toast", role: "status" }));

export function load(table) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + table)) ?? {};
  } catch {
    return {};
  }
}

// Calls `show` now, and again whenever the store changes, here or in another tab.
export function follow(show) {
  followers.push(show);
  return show();
}

const notify = () => followers.forEach((show) => show());

// `orders` has the order of the keys in some tables, for what is put back.
function write(edits, orders = {}) {
  for (const table of new Set(edits.map(([table]) => table))) {
    const stored = { ...Object.fromEntries((orders[table] ?? []).map((key) => [key, undefined])), ...load(table) };
    for (const [, key, value] of edits.filter(([own]) => own === table)) stored[key] = value;
    localStorage.setItem(PREFIX + table, JSON.stringify(stored));
  }
}

// Makes all the edits or none. Returns those that take them back, or null if they could not be kept.
export function keep(edits, orders) {
  const back = edits.map(([table, key]) => [table, key, load(table)[key]]);
  try {
    write(edits, orders);
  } catch {
    try {
      write(back);
    } catch {} // blocked, so nothing was written
    return null;
  }
  notify();
  return back;
}

// For what the reader does: says what happened, and offers to undo it.
export function act(done, edits) {
  const orders = Object.fromEntries(edits.map(([table]) => [table, Object.keys(load(table))]));
  const back = keep(edits);
  if (!back) return say(NOT_KEPT);
  const undo = button("Undo", () => say(keep(back, orders) ? "Undone." : NOT_KEPT));
  say(`${done} `, Object.assign(undo, { className: "undo", ariaKeyShortcuts: "u", title: "Or press u" }));
}

export function say(...parts) {
  const close = Object.assign(button("×", () => line.replaceChildren()), { ariaLabel: "Close" });
  line.replaceChildren(...parts, close);
}

addEventListener("storage", ({ key }) => (key === null || key.startsWith(PREFIX)) && notify());
addEventListener("pageshow", ({ persisted }) => persisted && notify());
