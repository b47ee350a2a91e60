// Says why a search found nothing, and offers the way on.
import { describe, find, index, nearestTerm } from "./search-index.js";
import { button, counted } from "./site.js";
import { foldedWords, root } from "./words.js";

const PERIODS_TRIED = 20;
const anywhere = (query) => find(query, [], index.periods.slice(0, PERIODS_TRIED));

// The index has roots, so the word is taken from a paper that shows it.
async function wordFor(term) {
  const hits = await anywhere({ parts: [{ ways: [[term]] }], names: [] });
  const papers = await Promise.all(hits.slice(0, 5).map(describe));
  return foldedWords(papers.map(({ headline, text }) => `${headline} ${text}`).join(" ")).find((word) => root(word) === term) ?? term;
}

// What to put in the status line. `searchFor` takes the fields of the form to change.
export async function explain(query, typed, isFiltered, searchFor) {
  const parts = query.parts.filter(({ isOptional }) => !isOptional);
  const all = parts.length ? await anywhere(query) : [];
  if (isFiltered && (all.length || !parts.length)) {
    const unfiltered = button("Search without them", () => searchFor({ theme: "", topic: "", month: "" }));
    return [`No paper passes these filters${all.length ? `; ${counted(all.length, "other")} matched` : ""}. `, unfiltered];
  }
  if (all.length) return ["No paper has these words in this order. ", button("Search for the words", () => searchFor({ q: typed.replace(/["“”]/g, "") }))];
  for (const part of parts) {
    if ((await anywhere({ parts: [part], names: [], prefix: part === parts.at(-1) && query.prefix })).length) continue;
    const [term] = part.ways[0];
    if (term[0] === "=") return [/^=(venue|kind):/.test(term) ? "No paper has this venue or kind." : "No paper with this id or link is in this digest."];
    const word = foldedWords(typed).find((each) => root(each) === term) ?? term;
    const meant = await nearestTerm(term).then((found) => found && found !== term && wordFor(found));
    const corrected = () => searchFor({ q: typed.replace(/[\p{L}\p{N}\p{M}]+/gu, (each) => (foldedWords(each)[0] === word ? meant : each)) });
    return meant ? [`No paper has “${word}”. Did you mean `, button(meant, corrected), "?"] : [`No paper has “${word}”.`];
  }
  return ["No paper has all of these words together. Try fewer."];
}
