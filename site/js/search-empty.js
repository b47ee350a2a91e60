// Says why a search found nothing or next to nothing, and offers the way on.
import { describe, distance, find, index, nearTerms, oneEditFrom } from "./search-index.js";
import { button, counted } from "./site.js";
import { foldedWords, root } from "./words.js";

const PERIODS_TRIED = 20;
const anywhere = (query) => find(query, [], index.periods.slice(0, PERIODS_TRIED));
// A word that few papers have is taken for a slip if a word beside it is so many times as common.
const COMMONER = 10;
const withTerm = (term) => anywhere({ parts: [{ ways: [[term]] }], names: [] });

// The index has roots. So the word is taken from the papers that show it, or else is one edit from what was typed.
async function wordMeant(typed, fewestPapers = 1) {
  const near = (await nearTerms(typed)).filter((term) => term !== root(typed)).slice(0, 3);
  const hits = await Promise.all(near.map(withTerm));
  const terms = near.filter((_, place) => hits[place].length >= fewestPapers);
  const papers = await Promise.all(hits.flatMap((found) => found.slice(0, 8)).map(describe));
  const shown = foldedWords(papers.map(({ headline, text, authors }) => `${headline} ${text} ${authors}`).join(" "));
  const words = [...new Set([...shown, ...oneEditFrom(typed)])].filter((word) => terms.includes(root(word)) && distance(word, typed) <= 2);
  return words.sort((a, b) => distance(a, typed) - distance(b, typed) || terms.indexOf(root(a)) - terms.indexOf(root(b)))[0];
}

function didYouMean(typed, word, meant, searchFor) {
  const corrected = typed.replace(/[\p{L}\p{N}\p{M}]+/gu, (each) => (foldedWords(each)[0] === word ? meant : each));
  return [" Did you mean ", button(meant, () => searchFor({ q: corrected })), "?"];
}

// For a search that found few papers, which may have the same slip as the query.
export async function suggest(query, typed, searchFor) {
  for (const { word } of query.parts.filter(({ word }) => /^[a-z]{5,}$/.test(word ?? ""))) {
    const papers = (await withTerm(root(word))).length;
    const meant = papers > 0 && papers < COMMONER && (await wordMeant(word, COMMONER * papers));
    if (meant && distance(meant, word) === 1) return didYouMean(typed, word, meant, searchFor);
  }
  return [];
}

// The papers that have all words but one. That word is the one without which the fewest are found.
export async function withoutOneWord(query) {
  const words = query.phrases.length ? [] : query.parts.filter(({ word }) => word);
  const tries = await Promise.all((words[1] ? words : []).map(async (part) => {
    const parts = query.parts.filter((other) => other !== part);
    return { word: part.word, hits: await anywhere({ ...query, parts, prefix: part === words.at(-1) ? "" : query.prefix }) };
  }));
  const [best] = tries.filter(({ hits }) => hits.length).sort((a, b) => a.hits.length - b.hits.length);
  return { word: best?.word, papers: await Promise.all((best?.hits ?? []).slice(0, 10).map(describe)) };
}

// What to put in the status line. `searchFor` takes the fields of the form to change.
export async function explain(query, typed, isFiltered, searchFor) {
  const parts = query.parts.filter(({ isOptional }) => !isOptional);
  const all = parts.length ? await anywhere(query) : [];
  if (isFiltered && (all.length || !parts.length)) {
    const unfiltered = button("Search without them", () => searchFor({ theme: "", topic: "", month: "", since: "", until: "" }));
    return [`No paper passes these filters${all.length ? `; ${counted(all.length, "other")} matched` : ""}. `, unfiltered];
  }
  if (all.length) return ["No paper has these words in this order. ", button("Search for the words", () => searchFor({ q: typed.replace(/["“”]/g, "") }))];
  for (const part of parts) {
    if ((await anywhere({ parts: [part], names: [], prefix: part === parts.at(-1) && query.prefix })).length) continue;
    const [term] = part.ways[0];
    if (term[0] === "=") return [/^=(venue|kind):/.test(term) ? "No paper has this venue or kind." : "No paper with this id or link is in this digest."];
    const word = foldedWords(typed).find((each) => root(each) === term) ?? term;
    const meant = await wordMeant(word);
    return [`No paper has “${word}”.`, ...(meant ? didYouMean(typed, word, meant, searchFor) : [])];
  }
  return ["No paper has all of these words together."];
}
