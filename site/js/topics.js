// The day's papers in the topics that the reader follows open the briefing.
import { fetchJson, paperItem } from "./site.js";
import { load } from "./store.js";

const box = document.querySelector("#followed-topics");
const choices = load("themes");
const isFollowed = (id) => choices[id] === "follow";

async function showFollowed() {
  const { topics, papers } = await fetchJson("topics/latest.json", { cache: "no-cache" });
  const followed = new Set(Object.keys(topics).filter(isFollowed).map((id) => topics[id].id));
  const items = papers.flatMap(([path, headline, derived, ids]) => {
    const names = ids.filter((id) => followed.has(id)).map((id) => topics[id].name);
    return names.length ? [paperItem({ path, headline, derived, meta: names })] : [];
  });
  box.querySelector("ul").replaceChildren(...items);
  box.hidden = !items.length;
}

for (const link of document.querySelectorAll("[data-topic]")) {
  link.classList.toggle("followed", isFollowed(link.dataset.topic));
}
if (box && Object.keys(choices).some(isFollowed)) showFollowed().catch(() => {}); // offline, the briefing is still there
