// Follow or mute a theme.
import { load, update } from "./store.js";

function show() {
  const choices = load("themes");
  for (const element of document.querySelectorAll("[data-theme]")) {
    const choice = choices[element.dataset.theme];
    element.classList.toggle("followed", choice === "follow");
    element.classList.toggle("muted", choice === "mute");
    element.querySelector("[data-follow]")?.setAttribute("aria-pressed", choice === "follow");
    element.querySelector("[data-mute]")?.setAttribute("aria-pressed", choice === "mute");
  }
}

document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-follow], [data-mute]")) return;
  const { theme } = target.closest("[data-theme]").dataset;
  const choice = target.matches("[data-follow]") ? "follow" : "mute";
  update("themes", (choices) => (choices[theme] = choices[theme] === choice ? undefined : choice));
  show();
});

show();
// Only on load: a theme must not jump away from under the pointer.
for (const list of document.querySelectorAll("[data-sortable]")) {
  list.prepend(...list.querySelectorAll(":scope > .followed"));
  list.append(...list.querySelectorAll(":scope > .muted"));
}
if (document.querySelector("[data-sortable] > :is(.followed, .muted)")) {
  document.getElementById(location.hash.slice(1))?.closest(".muted")?.classList.remove("muted");
  document.getElementById(location.hash.slice(1))?.scrollIntoView();
}
