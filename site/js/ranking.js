// Ranks papers by likeness to some papers. A vector maps a term or a subject to its weight.
import { DIGITS, OPENING_WORDS, STOP_WORDS, foldedWords, root, termHash } from "./words.js";

// A theme or a topic counts as a word used so often.
const SUBJECT_COUNT = 6;
// digest/ranking/likeness.py explains the method and these figures. They are higher here, since only a paper's
// strongest terms are known.
const TOGETHER = 0.1;
const [NEAR, NEARLY_BEST, VERY_NEAR, NEAR_ONE] = [0.2, 0.4, 0.6, 0.24];
const [CORE_TERMS, CORE_SHARE] = [3, 0.5];

// The papers of a file that digest/publish/pages/for_you.py wrote.
export function readEdition(day, { subjects, papers }) {
  return papers.map(([id, headline, derived, places, terms]) => {
    const counts = new Map();
    for (const code of terms.match(/.{4}/g) ?? []) {
      const number = [...code].reduce((sum, digit) => sum * 64 + DIGITS.indexOf(digit), 0);
      counts.set(number >> 6, (number & 63) / 3);
    }
    const own = places.map((place) => subjects[place]);
    for (const [subject] of own) counts.set(subject, SUBJECT_COUNT);
    return { id, day, path: `editions/${day}/#${id}`, headline, derived, subjects: own, counts };
  });
}

export function countsOf(text, subjects = []) {
  const counts = new Map(subjects.map((subject) => [subject, SUBJECT_COUNT]));
  const telling = foldedWords(text).filter((word) => !STOP_WORDS.has(word) && !/^\d+$/.test(word));
  telling.forEach((word, place) => {
    const term = termHash(root(word)) % 64 ** 3;
    counts.set(term, (counts.get(term) ?? 0) + 1 + 2 / (1 + place / OPENING_WORDS));
  });
  return counts;
}

export class Space {
  #holders = new Map();

  constructor(papers) {
    this.size = papers.length;
    for (const [row, { counts }] of papers.entries()) {
      for (const term of counts.keys()) (this.#holders.get(term) ?? this.#holders.set(term, []).get(term)).push(row);
    }
    this.vectors = papers.map(({ counts }) => this.#vector(counts));
  }

  #vector(counts) {
    // A term that no paper here has is as likely to be too common as to be rare.
    const rarity = (term) => (this.#holders.has(term) ? Math.log(1 + this.size / this.#holders.get(term).length) : 2);
    return normalised([...counts].map(([term, count]) => [term, (1 + Math.log(count)) * rarity(term)]));
  }

  #cosinesOf(vector) {
    const cosines = new Array(this.size).fill(0);
    for (const [term, weight] of vector) {
      for (const row of this.#holders.get(term) ?? []) cosines[row] += weight * this.vectors[row].get(term);
    }
    return cosines;
  }

  // Tells whether a paper uses the strongest words of a subject.
  #coreTest(subject) {
    const words = [...subject].filter(([term]) => typeof term === "number" && this.#holders.has(term));
    const core = words.sort((a, b) => b[1] - a[1]).slice(0, CORE_TERMS);
    const strength = (terms) => terms.reduce((sum, [, weight]) => sum + weight ** 2, 0);
    return (vector) => strength(core.filter(([term]) => vector.has(term))) >= CORE_SHARE * strength(core);
  }

  // For each paper: its score, whether it is on the subject of some likes, and the like that is nearest.
  likeness(likes) {
    const vectors = likes.map((counts) => this.#vector(counts));
    const own = vectors.map((vector) => this.#cosinesOf(vector));
    const found = this.vectors.map(() => ({ score: 0, isAlike: false, nearest: -1 }));
    for (const group of groupsOf(vectors)) {
      const subject = subjectOf(group.map((like) => vectors[like]));
      const cosines = this.#cosinesOf(subject);
      const bar = Math.max(NEAR, NEARLY_BEST * Math.max(...cosines));
      const hasCore = this.#coreTest(subject);
      cosines.forEach((score, row) => {
        const isAlike = group.length > 1 ? score >= (hasCore(this.vectors[row]) ? bar : VERY_NEAR) : score >= NEAR_ONE;
        if (isAlike < found[row].isAlike || (isAlike === found[row].isAlike && score <= found[row].score)) return;
        found[row] = { score, isAlike, nearest: group.reduce((best, like) => (own[like][row] > own[best][row] ? like : best)) };
      });
    }
    return found;
  }
}

function normalised(weights) {
  const length = Math.hypot(...weights.map(([, weight]) => weight));
  return new Map(weights.map(([term, weight]) => [term, weight / length]));
}

const cosine = (one, other) => [...one].reduce((sum, [term, weight]) => sum + weight * (other.get(term) ?? 0), 0);

// A reader may like unrelated subjects. Each like joins the group that it is nearest to on average, or starts one.
function groupsOf(vectors) {
  const groups = [];
  vectors.forEach((vector, like) => {
    const nearness = groups.map((group) => group.reduce((sum, other) => sum + cosine(vector, vectors[other]), 0) / group.length);
    const nearest = Math.max(TOGETHER, ...nearness);
    if (nearness.includes(nearest)) groups[nearness.indexOf(nearest)].push(like);
    else groups.push([like]);
  });
  return groups;
}

// The sum of some likes, in which a term counts the more, the more of them have it.
function subjectOf(vectors) {
  const sums = new Map();
  for (const [term, weight] of vectors.flatMap((vector) => [...vector])) {
    const [sum, uses] = sums.get(term) ?? [0, 0];
    sums.set(term, [sum + weight, uses + 1]);
  }
  return normalised([...sums].map(([term, [sum, uses]]) => [term, sum * uses ** 1.5]));
}
