// Words as digest/text/forms.py folds them. The rules come from there, in words.json.
import { fetchJson } from "./site.js";

const { letters, rules, stopWords, functionWords, opening } = await fetchJson("search/words.json");
const patterns = rules.map(([pattern, replacement]) => [new RegExp(pattern), replacement]);
const CJK = "\\u3040-\\u30ff\\u3400-\\u9fff";

export const WORD = new RegExp(`[${CJK}]|(?:(?![${CJK}])[\\p{L}\\p{N}\\p{M}])+`, "gu");
export const DIGITS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_";
export const STOP_WORDS = new Set(stopWords.split(" "));
export const FUNCTION_WORDS = new Set(functionWords.split(" "));
export const OPENING_WORDS = opening;

export function foldedWords(text) {
  const plain = [...text.toLowerCase()].map((letter) => letters[letter] ?? letter).join("");
  return plain.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase().match(WORD) ?? [];
}

export const root = (word) => patterns.reduce((form, [pattern, replacement]) => form.replace(pattern, replacement), word);

export const termHash = (term) => [...term].reduce((value, letter) => (value * 31 + letter.codePointAt(0)) % 1000003, 0);
