// j and k move, o opens, s saves, u undoes, / searches.
import { describeAt, mark } from "./saved.js";
import { root } from "./site.js";
import { load } from "./store.js";

// A paper that has scrolled out of view is not the one that the reader means.
function current() {
  const stop = document.activeElement.closest("[data-stop]") ?? document.querySelector("[data-stop]:target");
  const { top, bottom } = stop?.getBoundingClientRect() ?? {};
  return bottom > 0 && top < innerHeight ? stop : null;
}

function move(step) {
  const stops = [...document.querySelectorAll("[data-stop]")].filter((stop) => stop.checkVisibility?.() ?? stop.offsetParent);
  const index = stops.indexOf(current());
  const next = index < 0 ? stops.find((stop) => stop.getBoundingClientRect().top >= 0) : stops[index + step];
  if (!next) return;
  next.tabIndex = -1;
  next.focus({ preventScroll: true });
  next.scrollIntoView({ block: "center" });
}

function search() {
  const field = document.querySelector("#search input");
  if (field) field.focus();
  else location.href = new URL("search/", root);
}

// A row with no button of its own is saved by its link.
function save() {
  const [own, link] = ["[data-save], .save", "a[href*='#p']"].map((selector) => current()?.querySelector(selector));
  if (own) own.click();
  else if (link) mark("saved", link.hash.slice(1), !(link.hash.slice(1) in load("saved")), () => describeAt(link.href));
}

// A closed card opens, and an open one shows its abstract.
function open() {
  const [card, abstract] = current()?.querySelectorAll("summary") ?? [];
  ((card?.parentElement.open && abstract) || card || current()?.querySelector("a"))?.click();
}

const actions = {
  j: () => move(1),
  k: () => move(-1),
  o: open,
  s: save,
  u: () => document.querySelector(".toast .undo")?.click(),
  "/": search,
};

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, select, textarea")) return;
  if (!Object.hasOwn(actions, event.key)) return;
  event.preventDefault();
  actions[event.key]();
});
