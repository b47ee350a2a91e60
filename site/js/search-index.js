// Reads the index that digest/publish/search_index.py writes, and ranks its papers. A period is a month or some days.
import { fetchJson } from "./site.js";
import { DIGITS, root, termHash } from "./words.js";

export const index = await fetchJson("search/index.json", { cache: "no-cache" });
const LEVELS = index.worth.length;
const PAPERS_FOR_SPELLING = 3000;
const files = new Map();

function file(name, version) {
  const path = `search/${name}.json?v=${version}`;
  if (!files.has(path)) files.set(path, fetchJson(path));
  return files.get(path).catch((error) => {
    files.delete(path);
    throw error;
  });
}

const periodFile = (period, name) => file(`${period.name}/${name}`, period.version);
const own = (table, key) => (Object.hasOwn(table, key) ? table[key] : undefined);

export async function abbreviationsOf(term) {
  const { shards, version } = index.abbreviations;
  return own(await file(`abbreviations/${termHash(term) % shards}`, version), term) ?? [];
}

// Numbers of five bits a digit; the sixth says that more follow. Each is the gap to the last paper, and a level.
function decode(text = "") {
  const levels = new Map();
  let [paper, number] = [0, 0];
  for (const digit of text) {
    const bits = DIGITS.indexOf(digit);
    number = number * 32 + (bits & 31);
    if (bits > 31) continue;
    levels.set((paper += Math.floor(number / LEVELS)), number % LEVELS);
    number = 0;
  }
  return levels;
}

async function shardsBetween(period, first, last, most = 2) {
  const starts = await periodFile(period, "starts");
  const [from, to] = [first, last].map((term) => Math.max(0, starts.findLastIndex((start) => start <= term)));
  return Promise.all(starts.slice(from, Math.min(to + 1, from + most)).map((_, n) => periodFile(period, `t${from + n}`)));
}

// The papers of one period that hold a term, each with its level. "#id" is a theme, and "@id" a topic.
async function postings(period, term) {
  if (term[0] !== "@") return decode(own((await shardsBetween(period, term, term))[0], term));
  return decode(own(await file(`${period.name}/k${termHash(term.slice(1)) % index.topicShards}`, period.topicsVersion), term.slice(1)));
}

const keepBest = (scores, paper, score) => scores.set(paper, Math.max(scores.get(paper) ?? 0, score));

async function scoresOf(period, { ways }, prefix) {
  const scores = new Map();
  for (const way of ways) {
    const lists = await Promise.all(way.map((term) => postings(period, term)));
    for (const paper of lists[0].keys()) {
      const worths = lists.map((levels) => index.worth[levels.get(paper)]);
      if (worths.every(Boolean)) keepBest(scores, paper, Math.min(...worths) * (way === ways[0] ? 1 : index.otherWay));
    }
  }
  if (!prefix) return scores;
  for (const [term, text] of (await shardsBetween(period, [root(prefix), prefix].sort()[0], `${prefix}\uffff`)).flatMap(Object.entries)) {
    if (isPrefixMatch(term, prefix)) decode(text).forEach((level, paper) => keepBest(scores, paper, index.worth[level] * index.begun));
  }
  return scores;
}

// What was typed so far may be shorter than the term, or run into the ending that the term has lost.
export const isPrefixMatch = (term, prefix) =>
  term.startsWith(prefix) || (prefix.startsWith(term) && term.length >= Math.max(5, prefix.length - 3));

// The period with the range of its papers that lie between two days; nothing if none does.
export function within(period, since, until) {
  const count = (isCounted) => Object.entries(period.days).reduce((sum, [day, papers]) => sum + (isCounted(day) ? papers : 0), 0);
  const [first, end] = [count((day) => day < since), count((day) => day <= until)];
  return first < end ? [{ ...period, first, end, count: end - first }] : [];
}

const everyPaperOf = (period) => Array.from({ length: period.count }, (_, n) => ({ period, paper: period.end - 1 - n, score: 0 }));

// Further parts are fetched only while some paper has all the earlier ones.
async function findIn(period, query, filters) {
  const last = query.parts.findLast(({ isOptional }) => !isOptional);
  if (!query.parts.length && !filters.length) return everyPaperOf(period);
  let hits;
  for (const part of [...query.parts, ...filters.map((filter) => ({ ways: [[filter]] }))]) {
    const scores = await scoresOf(period, part, part === last && query.prefix);
    const kept = [...(hits ?? scores).keys()].filter((paper) => part.isOptional || scores.has(paper));
    const inRange = kept.filter((paper) => !period.end || (paper >= period.first && paper < period.end));
    hits = new Map(inRange.map((paper) => [paper, (hits?.get(paper) ?? 0) + (scores.get(paper) ?? 0)]));
    if (!hits.size) return [];
  }
  for (const name of await fullNames(period, query.names, hits)) {
    for (const paper of (await postings(period, name)).keys()) if (hits.has(paper)) hits.set(paper, hits.get(paper) + index.fullName);
  }
  return [...hits].map(([paper, score]) => ({ period, paper, score })).sort((a, b) => b.paper - a.paper);
}

// Two words that are both in some hit's authors may be one person's name.
async function fullNames(period, words, hits) {
  const lists = words[1] ? await Promise.all(words.map((word) => postings(period, root(word)))) : [];
  const names = lists.flatMap((levels, n) => ([...hits.keys()].some((paper) => levels.get(paper) >= index.authorLevel) ? [words[n]] : []));
  return new Set(names.flatMap((one, n) => names.slice(n + 1, n + 3).map((other) => `+${[one, other].sort().join(" ")}`)));
}

export async function find(query, filters, periods) {
  const hits = await Promise.all(periods.map((period) => findIn(period, query, filters)));
  return hits.flat().sort((a, b) => Math.round(100 * b.score) - Math.round(100 * a.score));
}

// Each word of a paper is kept as two digits, in which a phrase can be sought.
export async function hasPhrases({ period, paper }, phrases) {
  if (!phrases.length) return true;
  const text = (await periodFile(period, `w${Math.floor(paper / period.wordChunk)}`))[paper % period.wordChunk];
  const code = (term) => DIGITS[(termHash(term) >> 6) & 63] + DIGITS[termHash(term) & 63];
  return phrases.every((words) => new RegExp(`^(?:..)*${words.map(code).join("")}`).test(text));
}

export async function describe({ period, paper }) {
  const [id, date, headline, derived, authors, text, others] = (await periodFile(period, `p${Math.floor(paper / period.chunk)}`))[paper % period.chunk];
  const day = `${period.month}-${date}`;
  return { path: `editions/${day}/#${id}`, day, headline, derived, authors, text, others: others.split(";") };
}

// The terms that a slip of the finger may have meant, the likeliest first. The index has roots, and a slip may lie in
// the ending that a root has lost. So the root of each word that is one edit away is tried too.
export async function nearTerms(word) {
  const [term, counts, edited] = [root(word), new Map(), new Set(oneEditFrom(word).map(root))];
  let papers = 0;
  for (const period of index.periods) {
    if (papers >= PAPERS_FOR_SPELLING) break;
    papers += period.count;
    const shards = await shardsBetween(period, term[0], `${term[0]}\uffff`, Infinity);
    for (const [other, text] of shards.flatMap(Object.entries)) {
      const edits = edited.has(other) ? 1 : Math.abs(other.length - term.length) < 3 ? distance(term, other) : 3;
      if (edits <= (word.length > 6 ? 2 : 1)) counts.set(other, (counts.get(other) ?? 0) + text.length / 100 ** edits);
    }
  }
  return [...counts].sort((a, b) => b[1] - a[1]).map(([other]) => other);
}

export function oneEditFrom(word) {
  return [...word, ""].flatMap((_, place) => {
    const [before, after] = [word.slice(0, place), word.slice(place)];
    const withLetters = [..."abcdefghijklmnopqrstuvwxyz"].flatMap((letter) => [letter + after, letter + after.slice(1)]);
    return [after.slice(1), (after[1] ?? "") + (after[0] ?? "") + after.slice(2), ...withLetters].map((end) => before + end);
  });
}

// How many letters must be added, dropped, changed or swapped.
export function distance(one, other) {
  const rows = [[...Array(other.length + 1).keys()]];
  for (let i = 1; i <= one.length; i++) {
    const row = (rows[i] = [i]);
    for (let j = 1; j <= other.length; j++) {
      const isSwap = one[i - 1] === other[j - 2] && one[i - 2] === other[j - 1];
      const changed = rows[i - 1][j - 1] + (one[i - 1] === other[j - 1] ? 0 : 1);
      row[j] = Math.min(changed, rows[i - 1][j] + 1, row[j - 1] + 1, isSwap ? rows[i - 2][j - 2] + 1 : Infinity);
    }
  }
  return rows[one.length][other.length];
}
