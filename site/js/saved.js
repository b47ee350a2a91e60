// Save a paper, or ask for less like it.
import { isSecondClick, root } from "./site.js";
import { act, follow, load, say } from "./store.js";

const BUTTONS = { saved: "[data-save]", less: "[data-less]" };
const DONE = { saved: ["Saved.", "Removed from Saved."], less: ["You will see less like this.", "Taken back."] };
const LABELS = { save: "Save", less: "Less like this" };
// These links of a card are not the paper's own.
const SEARCHES = ["Find the paper", "Full text"];

export const idOf = (paper) => paper.id || paper.dataset.paper;

// The names of a card's byline, as a citation has them.
function authorsShown(article) {
  const names = [...article.querySelectorAll(".byline")].at(-1).textContent.replace(/( and \d+ more)?( · .*)?$/, "");
  return names.split(", ").map((name) => name.replace(/^(.+) ([^ ]+)$/, "$2, $1"));
}

function linksShown(article) {
  const links = [...article.querySelectorAll(".links a:not(.permalink)")];
  return links.filter((link) => !SEARCHES.includes(link.textContent)).map((link) => link.getAttribute("href"));
}

function describe(article) {
  const { moreAuthors, ...citation } = JSON.parse(article.dataset.citation ?? "{}"); // an operator's template may lack it
  const topics = [...article.querySelectorAll("[data-topic]")].map((link) => link.dataset.topic);
  return {
    id: idOf(article),
    path: article.querySelector(".permalink").getAttribute("href").replace(/^.*(?=editions\/)/, ""),
    headline: citation.headline ?? article.querySelector("h3 > span").textContent,
    derived: article.querySelector("h3 .derived")?.textContent,
    abstract: article.querySelector(".abstract")?.textContent,
    subjects: [...(article.dataset.themes ?? "").split(" "), ...topics].filter(Boolean),
    authors: moreAuthors ? [...authorsShown(article), ...moreAuthors] : [],
    links: linksShown(article),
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

// `isWanted` is what the button offered, which holds even if another tab has changed the store meanwhile.
export async function mark(table, id, isWanted, describePaper) {
  if (!isWanted) return act(DONE[table][1], [[table, id]]);
  let paper;
  try {
    paper = await describePaper();
  } catch {
    return say("That was not kept: the paper could not be fetched. Try again.");
  }
  // To save a paper takes back "Less like this". That button leaves a saved paper where it is.
  act(DONE[table][0], [[table, id, paper], ...(table === "saved" ? [["less", id]] : [])]);
}

for (const links of document.querySelectorAll(".paper .links:not(:has([data-save]))")) {
  for (const [name, textContent] of Object.entries(LABELS)) {
    const button = Object.assign(document.createElement("button"), { type: "button", textContent });
    button.dataset[name] = "";
    links.append(" ", button);
  }
}

follow(() => {
  for (const [table, selector] of Object.entries(BUTTONS)) {
    const kept = load(table);
    for (const button of document.querySelectorAll(selector)) button.ariaPressed = idOf(button.closest(".paper, .line")) in kept;
  }
});

document.addEventListener("click", (event) => {
  const table = Object.keys(BUTTONS).find((table) => event.target.matches(BUTTONS[table]));
  if (!table || isSecondClick(event)) return;
  const element = event.target.closest(".paper, .line");
  const describePaper = () => (element.matches(".paper") ? describe(element) : describeAt(element.querySelector("a").href));
  mark(table, idOf(element), event.target.ariaPressed !== "true", describePaper);
});
