// What is new since the reader was last here. For each edition, "read" holds how many of its papers they have had, and
// "briefed" how many its front page told of when they saw it. Editions up to that of their first visit are not counted.
import { button, counted, fetchJson, root, shortDate } from "./site.js";
import { act, follow, keep, load } from "./store.js";

const EDITIONS_LISTED = 14;
const { edition, size } = document.querySelector("[data-edition]")?.dataset ?? {};
const box = document.querySelector("#catch-up");

function missedItem({ day, papers, had, themes }) {
  const choices = load("themes");
  const isFollowed = ([heading, section]) => (choices[heading] ?? choices[section]) === "follow";
  const followed = themes.filter(isFollowed).reduce((sum, [, , count]) => sum + count, 0);
  const item = document.createElement("li");
  const href = new URL(`editions/${day}/${had ? "#added" : ""}`, root);
  item.append(
    Object.assign(document.createElement("a"), { href, textContent: shortDate(day) }),
    had ? `: ${papers - had} added` : `: ${counted(papers, "paper")}`,
    followed && !had ? `, ${followed} in themes you follow` : "",
  );
  return item;
}

// `briefed` is as it was before this visit, so that today's edition counts among the new.
function showCatchUp(recent, briefed) {
  const read = load("read");
  const all = recent.map(([day, papers, themes]) => ({ day, papers, themes, had: read[day] ?? briefed[day] ?? (day > read.since ? 0 : papers) }));
  const missed = all.filter(({ papers, had }) => papers > had).reverse();
  box.hidden = !missed.some(({ day, had }) => day !== edition || had); // the front page itself tells of a new latest one
  const papers = missed.reduce((sum, { papers, had }) => sum + papers - had, 0);
  box.querySelector("strong").textContent = `Since you last read: ${counted(papers, "new paper")} in ${counted(missed.length, "edition")}`;
  const list = box.querySelector("ul");
  list.replaceChildren(...missed.map(missedItem));
  list.classList.toggle("long", missed.length > EDITIONS_LISTED);
  box.querySelector("button").onclick = () => act("Marked as read.", missed.map(({ day, papers }) => ["read", day, papers]));
}

function onFrontPage() {
  const briefed = load("briefed");
  keep([["briefed", edition, Number(size)]]);
  fetchJson("recent.json", { cache: "no-cache" }).then(
    (recent) => follow(() => showCatchUp(recent, briefed)),
    () => {}, // offline, the front page is still there to read
  );
}

function onEdition() {
  const had = load("read")[edition] || undefined;
  for (const paper of document.querySelectorAll("[data-n]")) paper.classList.toggle("unread", Number(paper.dataset.n) >= had);
  const cameForOnePaper = /^#p[\da-f]{11}$/.test(location.hash);
  const staysUnread = load("read")[edition] === 0 && performance.getEntriesByType("navigation")[0]?.type === "reload";
  if (!cameForOnePaper && !staysUnread) keep([["read", edition, Number(size)]]);
  const isRead = () => load("read")[edition] >= Number(size);
  const toggle = button("", () => act(isRead() ? "Marked as unread." : "Marked as read.", [["read", edition, isRead() ? 0 : Number(size)]]));
  document.querySelector(".opening .actions")?.append(" ", toggle);
  follow(() => (toggle.textContent = isRead() ? "Mark as unread" : "Mark as read"));
}

if (edition) {
  // A newcomer who follows an old link has missed nothing: they start at the latest edition.
  const start = (day) => load("read").since || keep([["read", "since", day]]);
  if (box) start(edition);
  else if (!load("read").since) fetchJson("recent.json", { cache: "no-cache" }).then((recent) => start(recent.at(-1)[0]), () => {});
  (box ? onFrontPage : onEdition)();
}
