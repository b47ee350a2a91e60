// Finds themes and topics by their names, for search and for the filters on their lists.
import { isPrefixMatch } from "./search-index.js";
import { fetchJson, root } from "./site.js";
import { foldedWords, root as rootOf } from "./words.js";

const MOST_OFFERED = 5;
let terms;

// Whether a text has every word of the query. An abbreviation also finds a name that is most of its long form.
export function matches(text, { parts: all, prefix }) {
  const [terms, parts] = [foldedWords(text).map(rootOf), all.filter(({ isOptional }) => !isOptional)];
  const isBegun = (part) => part === parts.at(-1) && prefix && terms.some((term) => isPrefixMatch(term, prefix));
  const has = (way) => way.slice(way.length > 2 ? 1 : 0).every((term) => terms.includes(term));
  return parts.length > 0 && parts.every((part) => isBegun(part) || part.ways.some(has));
}

// The ids of the themes that have the query as one of their terms.
export async function themesWithTerm(query) {
  if (!query.parts.length) return [];
  terms ??= await fetchJson("search/terms.json", { cache: "no-cache" });
  return Object.keys(terms).filter((id) => terms[id].some((term) => matches(term, query)));
}

// Links to the themes or topics whose names match, and to those of `also`, the shortest name first.
export async function offers(query, levels = ["theme", "topic"], also = []) {
  const found = query.parts.length ? await names() : {};
  const named = levels.flatMap((level) => Object.entries(found[`${level}s`] ?? {}).map(([id, name]) => ({ level, id, name })));
  return named.filter(({ id, name }) => also.includes(id) || matches(name, query)).sort((a, b) => a.name.length - b.name.length).slice(0, MOST_OFFERED).map(item);
}

function item({ level, id, name }) {
  const element = document.createElement("li");
  const link = element.appendChild(Object.assign(document.createElement("a"), { href: new URL(`${level}s/${id}/`, root) }));
  link.append(`${name} `, Object.assign(document.createElement("small"), { textContent: level }));
  return element;
}

let loading;
export function names() {
  loading ??= fetchJson("search/subjects.json", { cache: "no-cache" });
  return loading.catch((error) => {
    loading = null;
    throw error;
  });
}
