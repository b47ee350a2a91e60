// Narrows a long list of themes, topics or feeds to the rows that hold every word typed.
const field = document.querySelector("[data-filter]");
const status = document.querySelector("#filter-status");
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

// A row is also found by its heading, such as its field, but not by its buttons.
function textOf(row, heading) {
  return folded([heading, ...row.querySelectorAll(".name, .keywords")].map((part) => part?.textContent).join(" "));
}

function narrow() {
  const words = folded(field.value).match(/[\p{L}\p{N}]+/gu) ?? [];
  let shown = 0;
  for (const list of document.querySelectorAll("ul.index")) {
    const heading = list.previousElementSibling?.matches("h2") ? list.previousElementSibling : null;
    for (const row of list.children) row.hidden = !words.every((word) => textOf(row, heading).includes(word));
    const count = list.querySelectorAll(":scope > :not([hidden])").length;
    if (heading) heading.hidden = !count;
    shown += count;
  }
  status.textContent = words.length ? (shown ? `${shown} shown.` : "Nothing has this name.") : "";
}

field.addEventListener("input", narrow);
narrow();
