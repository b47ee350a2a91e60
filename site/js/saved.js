// Save papers, and list and export them.
import { formats } from "./citations.js";
import { counted, paperItem, root } from "./site.js";
import { load, update } from "./store.js";

function describe(article) {
  const permalink = article.querySelector(".permalink").href;
  const first = article.querySelector(".links a");
  return {
    id: article.id,
    path: permalink.slice(root.href.length),
    url: first.textContent === "Paper" ? first.href : permalink,
    headline: article.querySelector("h3 > span").textContent,
    derived: article.querySelector("h3 .derived")?.textContent,
    authors: article.querySelector(".byline")?.dataset.authors.split("|") ?? [],
    abstract: article.querySelector(".abstract")?.textContent,
    year: article.dataset.year,
    arxiv: article.dataset.arxiv,
    doi: article.dataset.doi,
  };
}

function listItem(paper) {
  const item = paperItem({ ...paper, meta: [paper.authors.slice(0, 4).join(", "), paper.year] });
  const remove = Object.assign(document.createElement("button"), { type: "button", textContent: "Remove" });
  remove.addEventListener("click", () => {
    update("saved", (saved) => delete saved[paper.id]);
    show();
  });
  item.append(remove);
  return item;
}

function show() {
  const saved = load("saved");
  for (const button of document.querySelectorAll("[data-save]")) {
    button.setAttribute("aria-pressed", button.closest(".paper").id in saved);
  }
  const list = document.querySelector("#saved");
  if (!list) return;
  const papers = Object.values(saved).reverse();
  list.replaceChildren(...papers.map(listItem));
  document.querySelector("#exports").hidden = !papers.length;
  document.querySelector("#saved-status").textContent = papers.length
    ? `${counted(papers.length, "paper")}, kept in this browser only.`
    : "Nothing yet. Press Save under a paper to keep it in this browser.";
}

function download(format) {
  const text = Object.values(load("saved")).map(formats[format]).join("\n");
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain;charset=utf-8" }));
  Object.assign(document.createElement("a"), { href, download: `saved-papers.${format}` }).click();
}

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-format]")) download(target.dataset.format);
  if (!target.matches("[data-save]")) return;
  const article = target.closest(".paper");
  update("saved", (saved) => (article.id in saved ? delete saved[article.id] : (saved[article.id] = describe(article))));
  show();
});

show();
