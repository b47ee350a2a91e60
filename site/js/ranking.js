// Ranks an edition by likeness to some papers. A vector maps a term or a subject to its weight.
import { DIGITS, OPENING_WORDS, STOP_WORDS, foldedWords, root, termHash } from "./words.js";

// A theme or a topic counts as a word used so often.
const SUBJECT_COUNT = 6;
// A paper's score is partly that of its nearest neighbours, since two papers on one subject may share few words.
const NEIGHBOURS = 10;
const NEIGHBOURS_SHARE = 0.55;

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
  #neighbours;

  constructor(papers) {
    this.size = papers.length;
    for (const [row, { counts }] of papers.entries()) {
      for (const term of counts.keys()) this.#holders.set(term, [...(this.#holders.get(term) ?? []), row]);
    }
    this.vectors = papers.map(({ counts }) => this.#vector(counts));
  }

  #vector(counts) {
    // A term that no paper here has is as likely to be too common as to be rare.
    const rarity = (term) => (this.#holders.has(term) ? Math.log(1 + this.size / this.#holders.get(term).length) : 2);
    const weights = [...counts].map(([term, count]) => [term, (1 + Math.log(count)) * rarity(term)]);
    const length = Math.hypot(...weights.map(([, weight]) => weight));
    return new Map(weights.map(([term, weight]) => [term, weight / length]));
  }

  #cosinesOf(vector) {
    const cosines = new Array(this.size).fill(0);
    for (const [term, weight] of vector) {
      for (const row of this.#holders.get(term) ?? []) cosines[row] += weight * this.vectors[row].get(term);
    }
    return cosines;
  }

  // For each paper: its score, the like that is nearest, and its cosine with that.
  likeness(likes) {
    const cosines = likes.map((counts) => this.#cosinesOf(this.#vector(counts)));
    const own = this.vectors.map((_, row) => cosines.reduce((sum, each) => sum + each[row], 0) / (likes.length || 1));
    return this.#smoothed(own).map((score, row) => {
      const closeness = Math.max(0, ...cosines.map((each) => each[row]));
      return { score, closeness, nearest: cosines.findIndex((each) => each[row] === closeness) };
    });
  }

  #smoothed(own) {
    this.#neighbours ??= this.vectors.map((vector, row) =>
      [...this.#cosinesOf(vector).entries()]
        .filter(([other, cosine]) => other !== row && cosine)
        .sort((a, b) => b[1] - a[1])
        .slice(0, NEIGHBOURS),
    );
    const once = (scores) =>
      this.#neighbours.map((near, row) => {
        const total = near.reduce((sum, [, cosine]) => sum + cosine, 0) || 1;
        const theirs = near.reduce((sum, [other, cosine]) => sum + (cosine * scores[other]) / total, 0);
        return (1 - NEIGHBOURS_SHARE) * own[row] + NEIGHBOURS_SHARE * theirs;
      });
    return once(once(own));
  }
}
