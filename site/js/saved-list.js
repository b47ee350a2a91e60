// The page of saved papers.
import { formats } from "./citations.js";
import { button, counted, download, fetchCorrections, fetchJson, paperItem, replaceKeepingFocus } from "./site.js";
import { act, follow, load, say } from "./store.js";

const NOTICES = { retracted: "Retracted", withdrawn: "Withdrawn", concern: "Expression of concern" };
const { notices, headlines } = await fetchCorrections().catch(() => {
  say("Your papers could not be checked for retractions. Load the page again to retry.");
  return { notices: {}, headlines: {} };
});
const saved = () => Object.values(load("saved")).map((paper) => ({ ...paper, notice: notices[paper.id] ?? paper.notice }));

function listItem(paper) {
  const headline = (paper.notice ? `[${NOTICES[paper.notice]}] ` : "") + (headlines[paper.id] ?? paper.headline);
  const item = paperItem({ ...paper, headline, meta: [paper.authors.slice(0, 4).join("; "), paper.venue, paper.year] });
  item.append(button("Remove", () => act("Removed from Saved.", [["saved", paper.id]])));
  return item;
}

async function exportAs(format) {
  const { themes, merged } = await fetchJson("search/subjects.json", { cache: "no-cache" }).catch(() => ({}));
  const oldestFirst = saved().sort((a, b) => (a.path < b.path ? -1 : 1));
  const cited = oldestFirst.map((paper) => formats[format]({ ...paper, keyword: themes?.[merged[paper.theme] ?? paper.theme] }));
  download(`saved-papers.${format}`, cited.join(""));
}

document.querySelector("#exports").addEventListener("click", ({ target }) => target.dataset.format && exportAs(target.dataset.format));
follow(() => {
  const papers = saved().reverse();
  const marked = papers.filter(({ notice }) => notice);
  const warning = marked.length ? ` A notice of retraction or concern stands against ${marked.length} of them, listed first.` : "";
  document.querySelector("#exports").hidden = !papers.length;
  document.querySelector("#saved-status").textContent = papers.length
    ? `${counted(papers.length, "paper")}, kept in this browser only.${warning}`
    : "Nothing yet. Press Save under a paper.";
  replaceKeepingFocus(document.querySelector("#saved"), [...new Set([...marked, ...papers])].map(listItem));
});
