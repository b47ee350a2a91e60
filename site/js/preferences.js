// Follow or mute a theme or topic.
import { button, fetchJson, isSecondClick } from "./site.js";
import { act, follow, keep, load } from "./store.js";

function show() {
  const choices = load("themes");
  for (const element of document.querySelectorAll("[data-theme]")) {
    const choice = choices[element.dataset.theme];
    element.classList.toggle("followed", (choice ?? choices[element.dataset.within]) === "follow");
    element.classList.toggle("muted", choice === "mute");
    element.querySelector("[data-follow]")?.setAttribute("aria-pressed", choice === "follow");
    element.querySelector("[data-mute]")?.setAttribute("aria-pressed", choice === "mute");
  }
  for (const paper of document.querySelectorAll("[data-themes]")) {
    paper.classList.toggle("muted", paper.dataset.themes.split(" ").some((theme) => choices[theme] === "mute"));
  }
  for (const link of document.querySelectorAll("[data-topic]")) {
    link.classList.toggle("followed", choices[link.dataset.topic] === "follow");
  }
  document.querySelectorAll("section.theme, ol.top").forEach(tellOfHidden);
}

// A mute hides papers, but never in silence.
function tellOfHidden(group) {
  const count = group.querySelectorAll("[data-themes].muted").length;
  const last = group.matches("ol") ? group.nextElementSibling : group.lastElementChild;
  if (last?.matches(".hidden-papers")) last.remove();
  if (!count) return;
  const isShown = group.classList.contains("revealed");
  const line = Object.assign(document.createElement("p"), { className: "meta hidden-papers" });
  const toggle = button(isShown ? "Hide" : "Show", () => {
    group.classList.toggle("revealed");
    tellOfHidden(group);
  });
  line.append(`${count} ${isShown ? "muted" : "hidden"} `, toggle);
  if (group.matches("ol")) group.after(line);
  else group.append(line);
}

// A link to a paper shows it, and leaves its theme muted.
function showLinkedPaper() {
  const linked = document.getElementById(location.hash.slice(1));
  document.querySelector(".linked")?.classList.remove("linked");
  linked?.classList.add("linked");
  linked?.closest("details")?.setAttribute("open", "");
  linked?.querySelector(":scope.paper > details")?.setAttribute("open", "");
  if (linked?.closest("details") || document.querySelector("[data-sortable] :is(.followed, .muted)")) linked?.scrollIntoView();
}

// A followed subheading brings its section. Only on load: a theme must not jump away from under the pointer.
function arrange() {
  for (const list of document.querySelectorAll("[data-sortable]")) {
    list.prepend(...list.querySelectorAll(":scope > :is(.followed, :has(.followed[data-theme]))"));
    list.append(...list.querySelectorAll(":scope > .muted"));
  }
  const [choices, less] = [load("themes"), load("less")];
  const isFollowed = (item) => item.querySelector("[data-themes]").dataset.themes.split(" ").some((id) => choices[id] === "follow");
  for (const list of document.querySelectorAll("ol.top, ul.leads")) {
    const items = [...list.querySelectorAll(":scope > [data-paper]:not(.featured)")];
    if (list.matches("ol")) list.append(...items.filter((item) => !isFollowed(item)));
    list.append(...items.filter((item) => item.dataset.paper in less));
  }
  showLinkedPaper();
}

// Whoever followed a theme follows the one that took it in. A mute lapses, or it would hide the other's papers.
async function followMerges() {
  if (!Object.keys(load("themes")).length) return;
  const { merged } = await fetchJson("for-you/index.json", { cache: "no-cache" });
  const gone = Object.keys(load("themes")).filter((id) => id in merged);
  if (!gone.length) return;
  const choices = load("themes");
  const heirs = gone.filter((id) => choices[id] === "follow" && !choices[merged[id]]).map((id) => ["themes", merged[id], "follow"]);
  keep([...gone.map((id) => ["themes", id]), ...heirs]);
  arrange();
}

document.addEventListener("click", (event) => {
  const { target } = event;
  if (!target.matches("[data-follow], [data-mute]") || isSecondClick(event)) return;
  const { theme } = target.closest("[data-theme]").dataset;
  const [choice, done] = target.matches("[data-follow]") ? ["follow", "Followed."] : ["mute", "Muted."];
  if (target.ariaPressed === "true") act("Taken back.", [["themes", theme]]);
  else act(done, [["themes", theme, choice]]);
});
follow(show);
addEventListener("hashchange", showLinkedPaper);

arrange();
export const settled = followMerges().catch(() => {}); // offline
