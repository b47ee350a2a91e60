export const root = new URL("../../", import.meta.url);

export async function fetchJson(path, options) {
  const reply = await fetch(new URL(path, root), options);
  if (!reply.ok) throw new Error(`${path}: HTTP ${reply.status}`);
  return reply.json();
}

export const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

export const shortDate = (day) =>
  new Date(day).toLocaleDateString("en-GB", { day: "numeric", month: "short", year: "numeric", timeZone: "UTC" });

// The second half of a double click would undo the first, or hit the row that has moved up.
export const isSecondClick = ({ detail }) => detail > 1;

export function button(label, onClick) {
  const element = Object.assign(document.createElement("button"), { type: "button", textContent: label });
  element.addEventListener("click", (event) => isSecondClick(event) || onClick(event));
  return element;
}

export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

// What has become of papers since they were saved: retractions, and corrected headlines.
export const fetchCorrections = () => fetchJson("corrections.json", { cache: "no-cache" });

// One paper in a list of search hits or saved papers.
export function paperItem({ path, headline, derived, meta, text }) {
  const item = document.querySelector("#hit").content.firstElementChild.cloneNode(true);
  Object.assign(item.querySelector("a"), { href: new URL(path, root), textContent: headline });
  // `derived` is a sign that says whose words the headline is. Papers saved by an earlier release have true for "†".
  const mark = item.querySelector(".derived");
  mark.hidden = !derived;
  if (derived === "✎") Object.assign(mark, { textContent: derived, title: "The editor’s words" });
  item.querySelector(".meta").textContent = meta.filter(Boolean).join(" · ");
  item.querySelector(".text").textContent = text ?? "";
  return item;
}

// When the row that has the focus goes, the focus moves to the one that takes its place.
export function replaceKeepingFocus(list, items) {
  const place = [...list.children].findIndex((item) => item.contains(document.activeElement));
  list.replaceChildren(...items);
  const next = place < 0 ? null : (items[Math.min(place, items.length - 1)] ?? list);
  if (!next) return;
  next.tabIndex = -1;
  next.focus({ preventScroll: true });
}

// The first click of two may have removed its row, and the second would then hit whatever took its place.
let clicked;
addEventListener("click", (event) => {
  if (event.detail > 1 && clicked && !clicked.isConnected) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else clicked = event.target;
}, true);
