// Applies the tables of digest/text/forms.py and keys.py, which the build writes to words.json. No rule stands here.
import { fetchJson } from "./site.js";

const { letters, greek, signs, sign, rules, idWrapping, idPatterns, idInText, stopWords, functionWords, opening } =
  await fetchJson("search/words.json", { cache: "no-cache" });
const patterns = rules.map(([pattern, replacement]) => [new RegExp(pattern), replacement]);
const CJK = "\\u3040-\\u30ff\\u3400-\\u9fff";

export const WORD = new RegExp(`[${CJK}]|(?:(?![${CJK}])[\\p{L}\\p{N}\\p{M}])+`, "gu");
export const DIGITS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_";
export const STOP_WORDS = new Set(stopWords.split(" "));
export const FUNCTION_WORDS = new Set(functionWords.split(" "));
export const OPENING_WORDS = opening;
export const ID_IN_TEXT = new RegExp(idInText, "g");

export function folded(text) {
  const plain = [...text.toLowerCase()].map((letter) => letters[letter] ?? letter).join("");
  const bare = plain.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
  return bare.replace(new RegExp(greek[0], "g"), (letter) => ` ${greek[1][letter]} `).replace(new RegExp(sign, "g"), (found) => signs[found]);
}

export const foldedWords = (text) => folded(text).match(WORD) ?? [];

// The same for every way to write one id or link.
export function identifier(text) {
  const bare = idWrapping.reduce((rest, pattern) => rest.replace(new RegExp(pattern), ""), text.toLowerCase());
  return idPatterns.map((pattern) => bare.match(pattern)?.[1]).find(Boolean)?.replaceAll("%2f", "/");
}

export const root = (word) => patterns.reduce((form, [pattern, replacement]) => form.replace(pattern, replacement), word);

export const termHash = (term) => [...term].reduce((value, letter) => (value * 31 + letter.codePointAt(0)) % 1000003, 0);
