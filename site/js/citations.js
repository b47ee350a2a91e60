// A saved paper as BibTeX or RIS, byte for byte as digest/publish/citations.py writes it.
import { fetchJson } from "./site.js";

const { symbols, greekText } = await fetchJson("saved/symbols.json");
const NOTES = { "†": "Title derived from the abstract", "✎": "Title by the digest's editor" };
// By kind: the types of BibTeX and RIS, and BibTeX's field for the venue.
const ENTRY_TYPES = {
  chapter: ["incollection", "CHAP", "booktitle"],
  "conference paper": ["inproceedings", "CPAPER", "booktitle"],
  book: ["book", "BOOK", "howpublished"],
  thesis: ["phdthesis", "THES", "school"],
  report: ["techreport", "RPRT", "institution"],
  preprint: ["misc", "UNPB", "howpublished"],
};
const [ARTICLE, UNKNOWN] = [["article", "JOUR", "journal"], ["misc", "GEN", "howpublished"]];
const SPELLED = {
  "\\": "\\textbackslash{}",
  "{": "\\textbraceleft{}",
  "}": "\\textbraceright{}",
  "~": "\\textasciitilde{}",
  "^": "\\textasciicircum{}",
};

// A text is a string, or a list in which text and math take turns.
const pieces = (text) => [text ?? ""].flat();
const escaped = (text) => text.replace(/[\\{}~^&%$#_]/g, (character) => SPELLED[character] ?? `\\${character}`);
const spelled = (text) => (text.match(greekText) ? text : [...text].map((sign) => symbols[sign] ?? sign).join(""));
const tex = (text) => spelled(pieces(text).map((piece, place) => (place % 2 ? piece : escaped(piece))).join("$"));

function texName(name) {
  const [family, ...rest] = name.split(", ").map(tex);
  return rest.length && rest.length < 3 && !name.includes(" and ") ? [family, ...rest.reverse()].join(", ") : `{${tex(name)}}`;
}

// An earlier release saved one link, names with the given name first, and true for the sign.
function completed(paper) {
  const authors = paper.links ? paper.authors : paper.authors.map((name) => name.replace(/^([^,]*) (\S+)$/, "$2, $1"));
  const sign = paper.derived === true ? "†" : paper.derived;
  const hasOwnTitle = sign === "✎" && paper.title && pieces(paper.title).join("") !== paper.headline;
  const note = [paper.notice && `Notice: ${paper.notice}`, !hasOwnTitle && NOTES[sign]].filter(Boolean).join(". ");
  const [first, ...rest] = pieces(paper.title ?? paper.headline);
  const title = [["retracted", "withdrawn"].includes(paper.notice) ? `${paper.notice.toUpperCase()}: ${first}` : first, ...rest];
  const kinds = paper.kinds ?? [];
  const type = kinds.map((kind) => ENTRY_TYPES[kind]).find(Boolean) ?? (paper.venue ? ARTICLE : UNKNOWN);
  return { links: [paper.url], ...paper, title, authors, note, type, kinds: kinds.join("; "), date: paper.date?.length > 4 && paper.date };
}

function bib(saved) {
  const paper = completed(saved);
  const fields = {
    title: `{${tex(paper.title)}}`,
    author: paper.authors.map(texName).join(" and "),
    [paper.type[2]]: tex(paper.venue),
    year: paper.year,
    date: paper.date,
    volume: tex(paper.volume),
    number: tex(paper.issue),
    pages: tex(paper.pages).replaceAll("-", "--"),
    eprint: paper.arxiv,
    archiveprefix: paper.arxiv && "arXiv",
    doi: paper.doi?.replace(/[{}\\]/g, encodeURIComponent),
    pmid: paper.pmid,
    url: paper.links[0],
    abstract: tex(paper.abstract),
    keywords: tex(paper.keyword),
    kinds: paper.kinds,
    note: paper.note,
  };
  const lines = Object.entries(fields).flatMap(([name, value]) => (value ? `  ${name} = {${value}},\n` : []));
  return `@${paper.type[0]}{${paper.id},\n${lines.join("")}}\n\n`;
}

function ris(saved) {
  const paper = completed(saved);
  const [firstPage, ...lastPage] = (paper.pages ?? "").split("-");
  const tags = [
    ["TY", paper.type[1]],
    ["ID", paper.id],
    ["TI", paper.title.join("$")],
    ...paper.authors.map((name) => ["AU", name]),
    ["T2", paper.venue],
    ["PY", paper.year],
    ["DA", paper.date && paper.date.replaceAll("-", "/")],
    ["VL", paper.volume],
    ["IS", paper.issue],
    ["SP", firstPage],
    ["EP", lastPage.join("-")],
    ["DO", paper.doi],
    ["AN", paper.pmid],
    ["DB", paper.pmid && "PubMed"],
    ...paper.links.map((link) => ["UR", link]),
    ["AB", pieces(paper.abstract).join("$")],
    ["KW", paper.keyword],
    ["M3", paper.kinds],
    ["N1", paper.note],
  ];
  return `${tags.flatMap(([tag, value]) => (value ? `${tag}  - ${value}\n` : [])).join("")}ER  - \n\n`;
}

export const formats = { bib, ris };
