// The papers of the last editions that fit what this reader saved, follows and wants less of: all of them on for-you/,
// and the best few on the front page.
import { Space, countsOf, readEdition } from "./ranking.js";
import { describeAt, mark } from "./saved.js";
import { button, fetchCorrections, fetchJson, paperItem, replaceKeepingFocus, root, shortDate } from "./site.js";
import { act, follow, load } from "./store.js";

const LATEST_LIKES = 200;
// What a followed topic and a followed theme add to a score, and what each edition of age takes from it.
const FOLLOWED = { k: 0.3, t: 0.1 };
const AGE = 0.01;

const box = document.querySelector("#for-you");
const [list, status, offer] = ["ul", "#for-you-status", "#offer"].map((selector) => box.querySelector(selector));
const mostShown = Number(box.dataset.shown ?? 5);
const site = await fetchJson("for-you/index.json", { cache: "no-cache" }).catch((error) => {
  status?.replaceChildren("The latest papers could not be loaded. ", button("Try again", () => location.reload()));
  box.hidden = !box.dataset.shown && !Object.keys({ ...load("saved"), ...load("themes") }).length;
  throw error;
});
let loading;

function loadPapers() {
  const edition = (day) => fetchJson(`for-you/${day}.json`, { cache: "no-cache" }).then((file) => readEdition(day, file));
  loading ??= Promise.all([fetchCorrections(), ...site.days.map(edition)]).then(([{ headlines }, ...editions]) => ({
    headlines,
    papers: editions.flat(),
    space: new Space(editions.flat()),
  }));
  return loading;
}

const kept = (table) => Object.values(load(table)).slice(-LATEST_LIKES);
const followed = () => Object.keys(load("themes")).filter((id) => load("themes")[id] === "follow");
const hasInterests = () => Boolean(kept("saved").length || followed().length);

// Not padded: nothing is better than a wrong pick.
function picks({ papers, space, headlines }) {
  const [choices, less] = [load("themes"), load("less")];
  const saved = kept("saved").filter(({ id }) => !(id in less));
  const countsFor = (paper) => countsOf(`${paper.headline}. ${[paper.abstract].flat().join(" ")}`, paper.subjects);
  const [liked, disliked] = [saved, kept("less")].map((each) => space.likeness(each.map(countsFor)));
  const known = new Set([...saved.map(({ id }) => id), ...Object.keys(less)]);
  const scored = papers.flatMap((paper, row) => {
    const { score, isAlike, nearest } = liked[row];
    const isUnwanted = disliked[row].isAlike && disliked[row].score > score;
    if (known.has(paper.id) || isUnwanted || paper.subjects.some(([id]) => choices[id] === "mute")) return [];
    const own = paper.subjects.filter(([id]) => choices[id] === "follow");
    if (!isAlike && !own.length) return [];
    const like = isAlike && (headlines[saved[nearest].id] ?? saved[nearest].headline);
    const reason = isAlike ? `Like your saved “${like}”` : `In ${own.at(-1)[1]}, which you follow`;
    const age = site.days.length - site.days.indexOf(paper.day);
    return [{ ...paper, reason, score: own.reduce((sum, [id]) => sum + FOLLOWED[id[0]], score) - AGE * age }];
  });
  return scored.sort((a, b) => b.score - a.score);
}

function item(paper) {
  const element = paperItem({ ...paper, meta: [shortDate(paper.day), paper.reason] });
  const keepAs = (table) => () => mark(table, paper.id, true, () => describeAt(paper.path));
  const save = Object.assign(button("Save", keepAs("saved")), { className: "save" });
  element.querySelector(".meta").append(" ", save, " ", button("Less like this", keepAs("less")));
  return element;
}

function statusFor(found) {
  if (!hasInterests()) return ["Save a paper, or follow a theme or topic, and those that fit you will stand here."];
  if (found.length) return found.some(({ day }) => day === site.days.at(-1)) ? [] : ["None today. These are from the days before."];
  const links = followed().slice(0, 3).map((id) => {
    const href = new URL(`${id[0] === "k" ? "topics" : "themes"}/${id}/`, root);
    return Object.assign(document.createElement("a"), { href, textContent: " Earlier papers on what you follow." });
  });
  return ["None today, nor in the editions before it.", ...links];
}

async function show() {
  for (const choice of offer.querySelectorAll("[data-offered]")) choice.ariaPressed = followed().includes(choice.dataset.offered);
  if (load("visits").offered) offer.hidden = true;
  box.hidden = !hasInterests() && offer.hidden && !box.dataset.shown;
  try {
    const found = hasInterests() ? picks(await loadPapers()) : [];
    replaceKeepingFocus(list, found.slice(0, mostShown).map(item));
    status?.replaceChildren(...(hasInterests() || offer.hidden ? statusFor(found) : []));
  } catch {
    loading = null;
    status?.replaceChildren("The latest papers could not be loaded. ", button("Try again", show));
  }
}

function offerTopics() {
  const choices = site.offered.map(([id, name]) => {
    const choice = button(name, () => (followed().includes(id) ? act("Taken back.", [["themes", id]]) : act("Followed.", [["themes", id, "follow"]])));
    choice.dataset.offered = id;
    return choice;
  });
  offer.querySelector(".actions").prepend(...choices);
  offer.querySelector("#no-offer").addEventListener("click", () => act("Not offered again.", [["visits", "offered", true]]));
  offer.hidden = false;
}

// Only on load, so that the page does not jump under the pointer.
if (hasInterests()) document.querySelector("#catch-up")?.after(box);
if (!hasInterests() && !load("visits").offered && site.offered.length) offerTopics();
await follow(show);
