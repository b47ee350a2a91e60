// Reads the index that digest/publish/pages/search.py writes, and ranks as digest/publish/search.py does.
import { fetchJson } from "./site.js";

export const index = await fetchJson("search/index.json", { cache: "no-cache" });
const stopWords = new Set(index.stopWords);
const files = new Map();
const CJK = "\\u3040-\\u30ff\\u3400-\\u9fff";
const WORD = new RegExp(`[${CJK}]|(?:(?![${CJK}])[\\p{L}\\p{N}])+`, "gu");

function singular(word) {
  if (word.length > 4 && word.endsWith("ies")) return `${word.slice(0, -3)}y`;
  word = word.replace(/(?<=..[sxh])es?$/, "");
  return word.length > 3 && word.endsWith("s") && !word.endsWith("ss") ? word.slice(0, -1) : word;
}

export function queryTerms(query) {
  const words = query.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase().match(WORD) ?? [];
  const terms = new Set(words.filter((word) => !stopWords.has(word)).map(singular));
  return [...terms].sort((a, b) => b.length - a.length).slice(0, index.mostTerms);
}

async function file(month, name, version = month.version) {
  const path = `search/${month.month}/${name}.json?v=${version}`;
  if (!files.has(path)) files.set(path, fetchJson(path));
  return files.get(path).catch((error) => {
    files.delete(path);
    throw error;
  });
}

// The papers of one month that hold a term, each with the term's level. "#id" is a theme, and "@id" a topic.
async function postings(month, wanted) {
  const term = wanted.replace(/^@/, "");
  const hash = [...term].reduce((value, character) => (value * 31 + character.codePointAt(0)) % 1000003, 0);
  const shard = await (term === wanted
    ? file(month, `t${hash % month.shards}`)
    : file(month, `k${hash % index.topicShards}`, month.topicsVersion));
  let paper = 0;
  return new Map((Object.hasOwn(shard, term) ? shard[term] : []).map((posting) => [(paper += posting >> 2), posting & 3]));
}

// A long query fetches its further terms only for the months in which some paper holds the first ones.
async function allPostings(month, terms) {
  const lists = await Promise.all(terms.slice(0, 2).map((term) => postings(month, term)));
  for (const term of terms.slice(2)) {
    const alive = [...lists[0].keys()].some((paper) => lists.every((holders) => holders.has(paper)));
    lists.push(alive ? await postings(month, term) : new Map());
  }
  return lists;
}

export async function find(terms, filters, months) {
  const wanted = [...terms, ...filters];
  const lists = await Promise.all(months.map((month) => allPostings(month, wanted)));
  const total = months.reduce((sum, month) => sum + month.count, 0);
  const rarity = terms.map((_, t) => Math.log(1 + total / lists.reduce((sum, list) => sum + list[t].size, 0)));
  const hits = lists.flatMap((list, m) =>
    [...list[0].keys()]
      .reverse()
      .filter((paper) => list.every((holders) => holders.has(paper)))
      .map((paper) => ({
        month: months[m],
        paper,
        score: rarity.reduce((sum, weight, t) => sum + weight * index.worth[list[t].get(paper)], 0),
      })),
  );
  return hits.sort((a, b) => b.score - a.score);
}

export async function describe({ month, paper }) {
  const chunk = await file(month, `p${Math.floor(paper / index.chunk)}`);
  const [path, day, headline, derived, text, theme] = chunk[paper % index.chunk];
  return { path, day, headline, derived, text, theme: index.themes[theme] };
}
