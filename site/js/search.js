// The search page.
import { button, counted, fetchJson, paperItem, shortDate } from "./site.js";

const PAGE = 10;
// A first search stays small however old the digest is: it reads so many periods, which is about a year, and earlier ones
// only for more hits.
const PERIODS_AT_ONCE = 20;
// A phrase is checked paper by paper, and so many are checked before the reader is asked.
const MOST_CHECKED = 150;
// With so few hits, the query may have a slip that a paper has too.
const FEW = 2;
const DATES = ["since", "until"];
const FIELDS = ["q", "theme", "topic", "month", ...DATES];

const form = document.querySelector("#search");
const [list, status, more] = ["#hits", "#search-status", "#more"].map((id) => document.querySelector(id));
const scope = Object.assign(document.createElement("p"), { className: "meta", id: "search-scope" });
const nearest = Object.assign(document.createElement("ol"), { className: "hits", id: "nearest" });
status.before(scope);
list.after(nearest);
let engine, current, typing;

function marked(element, { parts, prefix }) {
  const terms = new Set(parts.filter(({ isOptional }) => !isOptional).flatMap(({ ways }) => ways.flat()));
  const matches = (word) => {
    const term = engine.root(engine.foldedWords(word).join(""));
    return terms.has(term) || (prefix && engine.isPrefixMatch(term, prefix));
  };
  const pieces = element.textContent.split(new RegExp(`((?:${engine.WORD.source})(?:-(?:${engine.WORD.source}))*)`, "u"));
  const words = pieces.flatMap((piece) => (matches(piece) ? [piece] : piece.split(/(-)/)));
  element.replaceChildren(...words.map((word) => (word && matches(word) ? Object.assign(document.createElement("mark"), { textContent: word }) : word)));
}

async function gather(search, wanted) {
  for (let checked = 0; search.hits.length < wanted && checked < MOST_CHECKED; ) {
    if (!search.candidates.length && !search.periods.length) return;
    if (!search.candidates.length) {
      search.candidates = await engine.find(search.query, search.filters, search.periods.slice(0, PERIODS_AT_ONCE));
      search.periods = search.periods.slice(PERIODS_AT_ONCE);
    }
    const next = search.candidates.slice(0, search.query.phrases.length ? wanted - search.hits.length : Infinity);
    const hold = await Promise.all(next.map((hit) => engine.hasPhrases(hit, search.query.phrases)));
    search.hits = search.hits.concat(next.filter((_, place) => hold[place]));
    search.candidates = search.candidates.slice(next.length);
    checked += next.length;
  }
}

// Whether a paper has every word among its authors' names, and no author has them all.
function hasNamesApart(paper, names) {
  const authors = [...paper.authors.split(","), ...paper.others].map(engine.foldedWords);
  const isNameOf = (author) => names.every((word) => author.includes(word));
  return names.length > 1 && isNameOf(authors.flat()) && !authors.some(isNameOf);
}

async function show(search, wanted) {
  await gather(search, wanted);
  const papers = await Promise.all(search.hits.slice(search.shown, wanted).map(engine.describe));
  if (search !== current) return;
  if (!search.shown) {
    list.replaceChildren();
    search.lacksAuthor = papers.length > 0 && hasNamesApart(papers[0], search.query.names); // a whole name ranks first
  }
  for (const paper of papers) {
    const askedFor = paper.others.filter((name) => engine.foldedWords(name).some((word) => search.query.names.includes(word)));
    const meta = [paper.authors, askedFor.length && `with ${askedFor.slice(0, 3).join(", ")}`, shortDate(paper.day)];
    const item = list.appendChild(paperItem({ ...paper, meta }));
    for (const element of item.querySelectorAll("a, p")) marked(element, search.query);
  }
  search.shown += papers.length;
  const isOpen = search.periods.length || search.candidates.length;
  more.hidden = search.shown === search.hits.length && !isOpen;
  if (search.hits.length || isOpen) {
    const count = counted(search.hits.length, "paper") + (isOpen ? " so far" : "");
    status.textContent = search.lacksAuthor ? `No author has this name. ${count} by people who have a part of it.` : count;
    if (search.hits.length > FEW || isOpen || search.lacksAuthor) return;
    const { suggest } = await import("./search-empty.js");
    const offer = await suggest(search.query, form.elements.q.value, searchFor);
    if (search === current && offer.length) status.append(".", ...offer);
    return;
  }
  const isFiltered = FIELDS.slice(1).some((name) => form.elements[name]?.value);
  const { explain, withoutOneWord } = await import("./search-empty.js");
  const why = await explain(search.query, form.elements.q.value, isFiltered, searchFor);
  const { word, papers: close } = isFiltered ? { papers: [] } : await withoutOneWord(search.query);
  if (search !== current) return;
  status.replaceChildren(...why, close.length ? ` The nearest lack “${word}”:` : "");
  nearest.replaceChildren(...close.map((paper) => paperItem({ ...paper, meta: [paper.authors, shortDate(paper.day)] })));
}

function searchFor(values) {
  for (const [name, value] of Object.entries(values)) if (form.elements[name]) form.elements[name].value = value;
  searchAnew();
}

async function offerSubjects(search) {
  const offered = await engine.offers(search.query);
  if (search === current) document.querySelector("#subjects")?.replaceChildren(...offered);
}

// Says which days are searched, and which filter of the address does not exist.
function showScope(since, until) {
  const asked = new URLSearchParams(location.search);
  const unknown = FIELDS.slice(1).filter((name) => asked.get(name) && !form.elements[name]?.value);
  const days = since || until ? [`From ${since ? shortDate(since) : "the start"} to ${until ? shortDate(until) : "today"}. `, button("Search all days", () => searchFor({ since: "", until: "" }))] : [];
  scope.replaceChildren(...unknown.map((name) => `${DATES.includes(name) ? `“${asked.get(name)}” is no date` : `This digest has no such ${name}`}, so that filter is off. `), ...days);
}

async function start(wanted = PAGE) {
  const { q, theme, topic, month, since = "", until = "" } = Object.fromEntries(new FormData(form));
  const periods = engine.index.periods.filter((part) => !month || part.month === month).flatMap((part) => engine.within(part, since, until || "9"));
  showScope(since, until);
  nearest.replaceChildren();
  const filters = [theme && `#${theme}`, topic && `@${topic}`].filter(Boolean);
  const search = (current = { filters, periods, candidates: [], hits: [], shown: 0 });
  more.hidden = true;
  search.query = await engine.parse(q, engine.abbreviationsOf);
  offerSubjects(search).catch(() => {}); // the papers are found without them
  if (search.query.parts.length || filters.length || month || since || until) return show(search, wanted);
  list.replaceChildren();
  status.textContent = `${counted(periods.reduce((sum, part) => sum + part.count, 0), "paper")} to search.`;
}

// A module that failed to load stays failed until the page is loaded again.
function offerRetry(action) {
  status.replaceChildren("The index could not be loaded. ", button("Try again", () => (engine ? attempt(action) : location.reload())));
}

const attempt = (action) => action().catch(() => offerRetry(action));

// Each search is a step that Back undoes. Words that are still being typed are one step.
function searchAnew() {
  clearTimeout(typing);
  const [before, filled] = [location.search, [...new FormData(form)].filter(([, value]) => value)].map((each) => new URLSearchParams(each));
  const [was, is] = [before.get("q"), filled.get("q")];
  const goesOnTyping = history.state?.isTyped && was && is !== was && is?.startsWith(was);
  const state = { isTyped: is !== was };
  if (goesOnTyping) history.replaceState(state, "", `?${filled}`);
  else if (`${before}` !== `${filled}`) history.pushState(state, "", `?${filled}`);
  if (engine) attempt(start);
}

const isDate = (text) => /^\d{4}-\d\d-\d\d$/.test(text) && !Number.isNaN(Date.parse(text));

async function restore() {
  const asked = new URLSearchParams(location.search);
  const { merged } = asked.get("theme") || asked.get("topic") ? await fetchJson("search/subjects.json", { cache: "no-cache" }) : { merged: {} };
  for (const name of FIELDS.filter((name) => form.elements[name] && (engine || asked.has(name)))) {
    const value = (name !== "q" && merged[asked.get(name)]) || (asked.get(name) ?? "");
    form.elements[name].value = DATES.includes(name) && !isDate(value) ? "" : value;
  }
  const modules = await Promise.all([import("./search-index.js"), import("./search-query.js"), import("./words.js"), import("./subjects.js")]);
  engine = Object.assign({}, ...modules);
  // Else the search that typing has put off would come later, and take back what "More" showed.
  if (typing) return searchAnew();
  const { shown, top } = history.state ?? {};
  await start(Math.max(PAGE, shown ?? 0));
  if (top) scrollTo(0, top);
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  searchAnew();
  history.replaceState(null, ""); // what is typed next is another search
});
form.addEventListener("input", () => {
  clearTimeout(typing);
  typing = setTimeout(searchAnew, 400);
});
more.addEventListener("click", () => {
  more.hidden = true;
  attempt(() => show(current, current.shown + PAGE));
});
list.addEventListener("click", () => history.replaceState({ shown: current.shown, top: scrollY }, ""));
addEventListener("popstate", () => {
  clearTimeout(typing);
  typing = null;
  attempt(restore);
});

if (!location.search) form.elements.q.focus();
attempt(restore);
