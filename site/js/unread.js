// What is new since the reader was last here. For each edition, the store holds how many of its papers they have had.
import { counted, fetchJson, root, shortDate } from "./site.js";
import { load, update } from "./store.js";

const EDITIONS_LISTED = 14;

const edition = document.querySelector("[data-edition]")?.dataset;
const box = document.querySelector("#catch-up");
const read = { ...load("read") };

function missedItem([day, size, themes]) {
  const choices = load("themes");
  const followed = Object.entries(themes).reduce((sum, [id, count]) => sum + (choices[id] === "follow" ? count : 0), 0);
  const item = document.createElement("li");
  const href = new URL(`editions/${day}/${read[day] ? "#added" : ""}`, root);
  item.append(
    Object.assign(document.createElement("a"), { href, textContent: shortDate(day) }),
    read[day] ? `: ${size - read[day]} added` : `: ${counted(size, "paper")}`,
    followed && !read[day] ? `, ${followed} in themes you follow` : "",
  );
  return item;
}

async function catchUp() {
  const recent = await fetchJson("recent.json", { cache: "no-cache" });
  const missed = recent.filter(([day, size]) => day >= read.since && size > (read[day] ?? 0)).reverse();
  const earlier = missed.map(([day]) => day).filter((day) => day !== edition.edition);
  if (!earlier.length && !(missed.length && read[edition.edition])) return; // the briefing itself tells of the latest
  const papers = missed.reduce((sum, [day, size]) => sum + size - (read[day] ?? 0), 0);
  box.querySelector("strong").textContent =
    `Since you last read: ${counted(papers, "new paper")} in ${counted(missed.length, "edition")}`;
  const list = box.querySelector("ul");
  list.replaceChildren(...missed.map(missedItem));
  list.classList.toggle("long", missed.length > EDITIONS_LISTED);
  box.querySelector("button").addEventListener("click", () => {
    update("read", (stored) => missed.forEach(([day, size]) => (stored[day] = size)));
    box.hidden = true;
  });
  box.hidden = false;
  await (await import("./for-you.js")).fill(box.querySelector("ol"), earlier);
}

if (edition) {
  if (box && read.since) catchUp().catch(() => {}); // offline, the briefing is still there to read
  for (const paper of document.querySelectorAll("[data-n]")) {
    paper.classList.toggle("unread", Number(paper.dataset.n) >= read[edition.edition]);
  }
  // An edition is read once it has been opened. Its briefing is not that.
  update("read", (stored) => (box ? (stored.since ??= edition.edition) : (stored[edition.edition] = Number(edition.size))));
}
