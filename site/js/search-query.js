// Reads a query as digest/search/query.py does.
import { FUNCTION_WORDS, ID_IN_TEXT, folded, foldedWords, identifier, root } from "./words.js";

// A name only ranks a hit higher, and is sought among so many words.
const WORDS_FOR_NAMES = 8;
const SHORTEST_PREFIX = 3;
const LABELLED = /\b(venue|kind):(["“][^"”]*["”]?|\S+)/g;

// A paper must have each part in one of its ways, and a way is a list of terms. A small word counts only as a name.
export async function parse(typed, abbreviationsOf) {
  const id = identifier(typed);
  if (id) return { parts: [{ ways: [[`=${id}`]] }], names: [], phrases: [], prefix: "" };
  const labelled = [...folded(typed).matchAll(LABELLED)].map(([, label, value]) => tellingRoots(foldedWords(value)).map((term) => `=${label}:${term}`));
  const ids = (typed.match(ID_IN_TEXT) ?? []).map(identifier).filter(Boolean).map((found) => [`=${found}`]);
  const query = folded(ids.length ? typed.replace(ID_IN_TEXT, " ") : typed).replace(LABELLED, " ");
  const phrases = [...query.matchAll(/["“]([^"”]+)["”]/g)].map(([, text]) => foldedWords(text).map(root)).filter((words) => words[1]);
  const compounds = query.split(/[^\p{L}\p{N}\p{M}-]+/u).map(foldedWords).filter((words) => words.length);
  const telling = compounds.filter((words) => words[1] || !FUNCTION_WORDS.has(words[0]));
  const wanted = telling.length ? telling : compounds;
  const parts = wanted.map((words) => ({ ways: words[1] ? [tellingRoots(words), [root(words.join(""))]] : [[root(words[0])]] }));
  await addAbbreviations(parts, abbreviationsOf);
  wanted.forEach((words, place) => {
    parts[place].word = words.join("-");
    const asInitial = wanted.filter((other) => other !== words).map((other) => [`=${other.at(-1)} ${words[0][0]}`]);
    if (words.join("").length <= 2) parts[place].ways.push(...asInitial);
    parts[place].ways.push(...ids); // the paper with that id needs none of the words
  });
  if (ids.length && !parts.length) parts.push({ ways: ids });
  const last = wanted.at(-1);
  const isOpen = last && last === compounds.at(-1) && !last[1] && last[0].length >= SHORTEST_PREFIX && !/["”]\s*$/.test(query);
  const small = compounds.filter((words) => !wanted.includes(words)).slice(0, 2);
  return {
    parts: [...labelled.filter((terms) => terms.length).map((terms) => ({ ways: [terms] })), ...parts, ...small.map(([word]) => ({ ways: [[root(word)]], isOptional: true }))],
    names: compounds.flat().slice(0, WORDS_FOR_NAMES),
    phrases,
    prefix: isOpen ? last[0] : "",
  };
}

function tellingRoots(words) {
  const telling = words.filter((word) => !FUNCTION_WORDS.has(word));
  return (telling.length ? telling : words).map(root);
}

// An abbreviation may stand for its part, or for all the parts that spell it out.
async function addAbbreviations(parts, abbreviationsOf) {
  const spelled = parts.map(({ ways }) => ways[0].join(" "));
  const known = await Promise.all(parts.map(({ ways }) => abbreviationsOf(ways[0][0])));
  known.forEach((pairs, start) => {
    for (const [short, long] of pairs) {
      const end = spelled.findIndex((_, last) => spelled.slice(start, last + 1).join(" ") === long);
      if (spelled[start] === short) parts[start].ways.push(long.split(" "));
      else for (const part of parts.slice(start, end + 1)) part.ways.push([short]);
    }
  });
}
