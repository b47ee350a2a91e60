// Opens the briefing, and the catch-up, with the papers that fit what this reader saved, follows and wants less of.
import { Space, countsOf, readEdition } from "./ranking.js";
import { describeAt } from "./saved.js";
import { button, fetchJson, paperItem, root, shortDate } from "./site.js";
import { load, update } from "./store.js";

const SHOWN = 5;
const LATEST_LIKES = 200;
// The cosine from which two papers are on one subject.
const NEAR = 0.14;

const box = document.querySelector("#for-you");
const site = await fetchJson("for-you/index.json", { cache: "no-cache" });
const editions = new Map();

function edition(day) {
  const read = (file) => readEdition(day, file);
  if (!editions.has(day)) editions.set(day, fetchJson(`for-you/${day}.json`, { cache: "no-cache" }).then(read));
  return editions.get(day);
}

const kept = (name) => Object.values(load(name)).slice(-LATEST_LIKES);
const countsFor = (paper) => countsOf(`${paper.headline}. ${paper.abstract ?? ""}`, paper.subjects);

// Not padded: a paper needs a reason.
function picks(papers) {
  const [choices, saved, less, space] = [load("themes"), kept("saved"), kept("less"), new Space(papers)];
  const [liked, disliked] = [saved, less].map((each) => space.likeness(each.map(countsFor)));
  const known = new Set([...saved, ...less].map(({ id }) => id));
  const best = Math.max(...liked.map(({ score }) => score)) || 1;
  const scored = papers.flatMap((paper, row) => {
    const { score, closeness, nearest } = liked[row];
    const followed = paper.subjects.filter(([id]) => choices[id] === "follow");
    const reasons = followed.map(([, name]) => `In ${name}, which you follow`);
    if (closeness >= NEAR) reasons.unshift(`Like your saved “${saved[nearest].headline}”`);
    const isUnwanted = disliked[row].closeness >= Math.max(NEAR, closeness);
    if (known.has(paper.id) || isUnwanted || paper.subjects.some(([id]) => choices[id] === "mute")) return [];
    return reasons.length ? [{ ...paper, reason: reasons[0], score: score / best + 0.4 * followed.length }] : [];
  });
  return scored.sort((a, b) => b.score - a.score);
}

function item(paper, withDay) {
  const element = paperItem({ ...paper, meta: [withDay && shortDate(paper.day), paper.reason] });
  const keepAs = (name) => async () => {
    const whole = await describeAt(paper.path);
    update(name, (stored) => (stored[paper.id] = whole));
    if (name === "less") element.remove();
    else save.setAttribute("aria-pressed", true);
  };
  const save = button("Save", keepAs("saved"));
  element.querySelector(".meta").append(" ", save, " ", button("Less like this", keepAs("less")));
  return element;
}

const hasInterests = () => kept("saved").length || Object.values(load("themes")).includes("follow");

export async function fill(list, days) {
  if (!hasInterests()) return 0;
  const ranked = await Promise.all(days.filter((day) => site.days.includes(day)).map((day) => edition(day).then(picks)));
  const best = ranked.flat().sort((a, b) => b.score - a.score).slice(0, SHOWN);
  list.replaceChildren(...best.map((paper) => item(paper, list.tagName === "OL")));
  return best.length;
}

async function show() {
  const count = await fill(box.querySelector("ul"), site.days.slice(-1));
  box.hidden = !count && box.querySelector("#offer").hidden;
}

function offerTopics() {
  const offer = box.querySelector("#offer");
  const choose = (id, name) =>
    button(name, ({ target }) => {
      update("themes", (choices) => (choices[id] = choices[id] ? undefined : "follow"));
      target.setAttribute("aria-pressed", id in load("themes"));
      show();
    });
  offer.querySelector(".actions").prepend(...site.offered.map(([id, name]) => choose(id, name)));
  offer.querySelector("#no-offer").addEventListener("click", () => {
    update("visits", (visits) => (visits.offered = true));
    offer.hidden = true;
    show();
  });
  offer.hidden = false;
}

// A followed theme that is too small for a card gets one, ahead of the others.
async function liftFollowedThemes() {
  for (const row of document.querySelectorAll(":is(.rows, .chips) > .followed")) {
    const papers = (await edition(site.days.at(-1))).filter(({ subjects }) => subjects[0]?.[0] === row.dataset.theme);
    const card = document.querySelector("#small-card").content.firstElementChild.cloneNode(true);
    card.dataset.theme = row.dataset.theme;
    Object.assign(card.querySelector("h2 a"), { href: row.querySelector("a").href, textContent: papers[0].subjects[0][1] });
    for (const { path, headline, derived } of papers.slice(0, 3)) {
      const lead = card.querySelector("ul").appendChild(document.createElement("li"));
      lead.append(Object.assign(document.createElement("a"), { href: new URL(path, root), textContent: headline }), derived);
    }
    document.querySelector(".cards").prepend(card);
    row.remove();
  }
}

if (!hasInterests() && !load("visits").offered && site.offered.length) offerTopics();
await Promise.all([show(), liftFollowedThemes()]);
