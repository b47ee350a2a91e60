// Narrows a long list of themes, topics or feeds to the rows that search would find, and offers those of the other list.
import { abbreviationsOf } from "./search-index.js";
import { parse } from "./search-query.js";
import { root } from "./site.js";
import { matches, offers, themesWithTerm } from "./subjects.js";

const field = document.querySelector("[data-filter]");
const status = document.querySelector("#filter-status");
const others = Object.assign(document.createElement("ul"), { className: "chips", id: "subjects" });
const otherLevels = { themes: ["topic"], topics: ["theme"] }[field.dataset.filter] ?? [];

// A row is also found by its heading, such as its field, but not by its buttons.
const textOf = (row, heading) => [heading, ...row.querySelectorAll(".name, .keywords")].map((part) => part?.textContent).join(" ");

async function narrow() {
  const typed = field.value;
  const query = await parse(typed, abbreviationsOf);
  const withTerm = await themesWithTerm(query);
  const offered = await offers(query, otherLevels, withTerm);
  const isFound = (row, heading) => withTerm.includes(row.dataset.theme) || matches(textOf(row, heading), query);
  if (typed !== field.value) return;
  let shown = 0;
  for (const list of document.querySelectorAll("ul.index")) {
    const heading = list.previousElementSibling?.matches("h2") ? list.previousElementSibling : null;
    for (const row of list.children) row.hidden = query.parts.length > 0 && !isFound(row, heading);
    const count = list.querySelectorAll(":scope > :not([hidden])").length;
    if (heading) heading.hidden = !count;
    shown += count;
  }
  others.replaceChildren(...offered);
  status.replaceChildren();
  if (!query.parts.length) return;
  const href = new URL(`search/?${new URLSearchParams({ q: typed })}`, root);
  const search = Object.assign(document.createElement("a"), { href, textContent: `Search the papers for “${typed}”` });
  const also = offered.length ? ` Among the ${otherLevels[0]}s:` : "";
  status.append(shown || also ? `${shown} shown. ` : "Nothing has this name. ", search, `.${also}`);
}

status.after(others);
field.addEventListener("input", narrow);
narrow();
