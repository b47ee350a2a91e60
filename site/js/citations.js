// A saved paper as BibTeX or RIS.
const DERIVED = "Title derived from the abstract";
const SPELLED = {
  "\\": "\\textbackslash{}",
  "{": "\\textbraceleft{}",
  "}": "\\textbraceright{}",
  "~": "\\textasciitilde{}",
  "^": "\\textasciicircum{}",
};

const tex = (text) => text?.replace(/[\\{}~^&%$#_]/g, (character) => SPELLED[character] ?? `\\${character}`);
const verbatim = (text) => text?.replace(/[{}\\]/g, encodeURIComponent);
const surnameFirst = (name) => (name.includes(",") ? name : name.replace(/^(.*) (\S+)$/, "$2, $1"));

function bib(paper) {
  const fields = {
    title: `{${tex(paper.headline)}}`,
    author: paper.authors.map(tex).join(" and "),
    year: paper.year,
    eprint: paper.arxiv,
    archiveprefix: paper.arxiv && "arXiv",
    doi: verbatim(paper.doi),
    url: verbatim(paper.url),
    abstract: tex(paper.abstract),
    note: paper.derived && DERIVED,
  };
  const lines = Object.entries(fields).flatMap(([name, value]) => (value ? `  ${name} = {${value}},\n` : []));
  return `@misc{${paper.id},\n${lines.join("")}}\n`;
}

function ris(paper) {
  const tags = [
    ["TY", "JOUR"],
    ["TI", paper.headline],
    ...paper.authors.map((name) => ["AU", surnameFirst(name)]),
    ["PY", paper.year],
    ["DO", paper.doi],
    ["UR", paper.url],
    ["AB", paper.abstract],
    ["N1", paper.derived && DERIVED],
  ];
  return `${tags.flatMap(([tag, value]) => (value ? `${tag}  - ${value}\r\n` : [])).join("")}ER  - \r\n`;
}

export const formats = { bib, ris };
