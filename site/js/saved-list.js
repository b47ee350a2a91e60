// The page of saved papers.
import { formats } from "./citations.js";
import { button, counted, download, fetchJson, paperItem } from "./site.js";
import { load, update } from "./store.js";

// A removed paper keeps its row until the page is left, so nothing moves under a second click, and it can come back.
function listItem(paper) {
  const item = paperItem({ ...paper, meta: [paper.authors.slice(0, 4).join("; "), paper.year] });
  const toggle = button("Remove", ({ detail }) => {
    if (detail > 1) return;
    const isRemoved = item.classList.toggle("removed");
    update("saved", (saved) => (isRemoved ? delete saved[paper.id] : (saved[paper.id] = paper)));
    toggle.textContent = isRemoved ? "Undo" : "Remove";
    showCount();
  });
  item.append(toggle);
  return item;
}

function showCount() {
  const count = Object.keys(load("saved")).length;
  document.querySelector("#exports").style.visibility = count ? "" : "hidden";
  document.querySelector("#saved-status").textContent = count
    ? `${counted(count, "paper")}, kept in this browser only.`
    : "Nothing yet. Press Save under a paper.";
}

async function exportAs(format) {
  const { themes, merged } = await fetchJson("search/subjects.json", { cache: "no-cache" }).catch(() => ({}));
  const oldestFirst = Object.values(load("saved")).sort((a, b) => (a.path < b.path ? -1 : 1));
  const cited = oldestFirst.map((paper) => formats[format]({ ...paper, keyword: themes?.[merged[paper.theme] ?? paper.theme] }));
  download(`saved-papers.${format}`, cited.join(""));
}

document.querySelector("#exports").addEventListener("click", ({ target }) => target.dataset.format && exportAs(target.dataset.format));
document.querySelector("#exports").hidden = false;
document.querySelector("#saved").replaceChildren(...Object.values(load("saved")).reverse().map(listItem));
showCount();
