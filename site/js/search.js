// The search page.
import { describe, find, index, queryTerms } from "./search-index.js";
import { counted, paperItem, shortDate } from "./site.js";

const PAGE = 10;
// A first search stays small however old the digest is, and however long the query: it fetches this many shards,
// one for each term and month, and earlier months only when the later ones run out of hits.
const SHARDS_AT_ONCE = 39;

const form = document.querySelector("#search");
const [list, status, more] = ["#hits", "#search-status", "#more"].map((id) => document.querySelector(id));
let current, typing;

async function showMore(search) {
  const monthsAtOnce = Math.floor(SHARDS_AT_ONCE / Math.max(3, search.terms.length + search.filters.length));
  try {
    while (search.hits.length < search.shown + PAGE && search.months.length) {
      search.hits = search.hits.concat(await find(search.terms, search.filters, search.months.slice(0, monthsAtOnce)));
      search.months = search.months.slice(monthsAtOnce);
    }
    const papers = await Promise.all(search.hits.slice(search.shown, search.shown + PAGE).map(describe));
    if (search !== current) return;
    if (!search.shown) list.replaceChildren();
    list.append(...papers.map((paper) => paperItem({ ...paper, meta: [shortDate(paper.day), paper.theme] })));
    search.shown += papers.length;
    status.textContent = search.hits.length
      ? counted(search.hits.length, "paper") + (search.months.length ? ", and earlier months still to search" : "")
      : "No paper has all of these words. Try fewer, or whole words.";
    more.hidden = search.shown === search.hits.length && !search.months.length;
  } catch {
    status.textContent = "The index could not be loaded. Check your connection, and reload the page.";
  }
}

function start() {
  clearTimeout(typing);
  const { q, theme, topic, month } = Object.fromEntries(new FormData(form));
  history.replaceState(null, "", `?${new URLSearchParams([...new FormData(form)].filter(([, value]) => value))}`);
  const months = index.months.filter((part) => !month || part.month === month);
  const filters = [theme && `#${theme}`, topic && `@${topic}`].filter(Boolean);
  current = { terms: queryTerms(q), filters, months, hits: [], shown: 0 };
  more.hidden = true;
  if (current.terms.length || filters.length) return showMore(current);
  list.replaceChildren();
  status.textContent = `${counted(months.reduce((sum, part) => sum + part.count, 0), "paper")} to search.`;
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  start();
});
form.addEventListener("input", () => {
  clearTimeout(typing);
  typing = setTimeout(start, 400);
});
more.addEventListener("click", () => {
  more.hidden = true;
  showMore(current);
});

for (const [name, value] of new URLSearchParams(location.search)) {
  if (["q", "theme", "topic", "month"].includes(name) && form.elements[name]) form.elements[name].value = value;
}
if (!location.search) form.elements.q.focus();
start();
