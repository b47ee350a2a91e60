// Save a paper, or ask for less like it.
import { root } from "./site.js";
import { load, update } from "./store.js";

const BUTTONS = { saved: "[data-save]", less: "[data-less]" };

function describe(article) {
  const citation = JSON.parse(article.dataset.citation ?? '{"authors": []}'); // an operator's template may lack it
  const topics = [...article.querySelectorAll("[data-topic]")].map((link) => link.dataset.topic);
  return {
    id: article.id,
    path: article.querySelector(".permalink").getAttribute("href").replace(/^.*(?=editions\/)/, ""),
    headline: citation.headline ?? article.querySelector("h3 > span").textContent,
    derived: article.querySelector("h3 .derived")?.textContent,
    abstract: article.querySelector(".abstract")?.textContent,
    subjects: [citation.theme, ...topics].filter(Boolean),
    ...citation,
  };
}

// For a paper that this page shows by its headline alone. A large edition leads on to one of its pages.
export async function describeAt(path) {
  const url = new URL(path, root);
  const page = new DOMParser().parseFromString(await (await fetch(url)).text(), "text/html");
  const found = page.getElementById(url.hash.slice(1));
  if (found.matches("article")) return describe(found);
  if (found.querySelector(BUTTONS.saved)) return describeAt(new URL(found.querySelector("a").getAttribute("href"), url));
  return { id: found.id, path, headline: found.querySelector("a").textContent, authors: [] };
}

function show() {
  for (const [name, selector] of Object.entries(BUTTONS)) {
    const kept = load(name);
    for (const button of document.querySelectorAll(selector)) {
      button.setAttribute("aria-pressed", button.closest(".paper, .line").id in kept);
    }
  }
}

document.addEventListener("click", async ({ target }) => {
  const name = Object.keys(BUTTONS).find((name) => target.matches(BUTTONS[name]));
  if (!name) return;
  const element = target.closest(".paper, .line");
  const paper = element.matches(".paper") ? describe(element) : await describeAt(element.querySelector("a").href);
  const wasKept = paper.id in load(name);
  for (const each of Object.keys(BUTTONS)) update(each, (kept) => delete kept[paper.id]);
  if (!wasKept) update(name, (kept) => (kept[paper.id] = paper));
  show();
});

show();
