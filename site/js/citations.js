// A saved paper as BibTeX or RIS, byte for byte as digest/publish/export.py writes it.
const NOTES = { "†": "Title derived from the abstract", "✎": "Title by the digest's editor" };
const SPELLED = {
  "\\": "\\textbackslash{}",
  "{": "\\textbraceleft{}",
  "}": "\\textbraceright{}",
  "~": "\\textasciitilde{}",
  "^": "\\textasciicircum{}",
};

const tex = (text) => text?.replace(/[\\{}~^&%$#_]/g, (character) => SPELLED[character] ?? `\\${character}`);
const texName = (name) => (name.includes(", ") ? tex(name) : `{${tex(name)}}`);

// An earlier release saved one link, names with the given name first, and true for the sign.
function completed(paper) {
  const authors = paper.links ? paper.authors : paper.authors.map((name) => name.replace(/^([^,]*) (\S+)$/, "$2, $1"));
  const note = !paper.title && NOTES[paper.derived === true ? "†" : paper.derived];
  return { links: [paper.url], title: paper.headline, ...paper, authors, note };
}

function bib(saved) {
  const paper = completed(saved);
  const fields = {
    title: `{${tex(paper.title)}}`,
    author: paper.authors.map(texName).join(" and "),
    year: paper.year,
    eprint: paper.arxiv,
    archiveprefix: paper.arxiv && "arXiv",
    doi: paper.doi?.replace(/[{}\\]/g, encodeURIComponent),
    url: paper.links[0],
    abstract: tex(paper.abstract),
    keywords: tex(paper.keyword),
    note: paper.note,
  };
  const lines = Object.entries(fields).flatMap(([name, value]) => (value ? `  ${name} = {${value}},\n` : []));
  return `@misc{${paper.id},\n${lines.join("")}}\n\n`;
}

function ris(saved) {
  const paper = completed(saved);
  const tags = [
    ["TY", "JOUR"],
    ["ID", paper.id],
    ["TI", paper.title],
    ...paper.authors.map((name) => ["AU", name]),
    ["PY", paper.year],
    ["DO", paper.doi],
    ...paper.links.map((link) => ["UR", link]),
    ["AB", paper.abstract],
    ["KW", paper.keyword],
    ["N1", paper.note],
  ];
  return `${tags.flatMap(([tag, value]) => (value ? `${tag}  - ${value}\n` : [])).join("")}ER  - \n\n`;
}

export const formats = { bib, ris };
