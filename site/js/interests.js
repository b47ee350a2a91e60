// Lists the reader's interests, and hands them on: to another browser, or to the operator as a reader's file.
import { button, counted, download, fetchJson } from "./site.js";
import { act, follow, load } from "./store.js";

const STORES = ["themes", "saved", "less"];
// A link to a form on GitHub holds about 8 kB.
const MOST_PAPERS = 100;

const page = document.querySelector("#interests");
const [form, status, link] = ["form", "[role=status]", "#new-file"].map((selector) => page.querySelector(selector));
const newFile = link?.href;
const names = await fetchJson("search/subjects.json", { cache: "no-cache" });

function readersFile() {
  const chosen = (level, choice) => Object.keys(names[level]).filter((id) => load("themes")[id] === choice);
  const lists = {
    themes: chosen("themes", "follow"),
    topics: chosen("topics", "follow"),
    likes: Object.keys(load("saved")).slice(-MOST_PAPERS),
    dislikes: Object.keys(load("less")).slice(-MOST_PAPERS),
    mute: [...chosen("themes", "mute"), ...chosen("topics", "mute")],
  };
  const lines = Object.entries(lists).map(([key, ids]) => (ids.length ? `${key} = ${JSON.stringify(ids)}\n` : ""));
  return `# A reader's interests, by the ids of this digest.\n${lines.join("")}`;
}

function row(text, store, id) {
  const item = document.createElement("li");
  item.append(`${text} `, button("Forget", () => act("Forgotten.", [[store, id]])));
  return item;
}

function show() {
  const said = { follow: "Following", mute: "Muted" };
  const saved = Object.assign(document.createElement("li"), { textContent: counted(Object.keys(load("saved")).length, "saved paper") });
  page.querySelector("ul").replaceChildren(
    saved,
    ...Object.entries(load("themes")).map(([id, choice]) => row(`${said[choice]}: ${names.themes[id] ?? names.topics[id] ?? id}`, "themes", id)),
    ...Object.values(load("less")).map(({ id, headline }) => row(`Less like: ${headline}`, "less", id)),
  );
  const filled = new URLSearchParams({ filename: `readers/${form.elements.name.value}.toml`, value: readersFile() });
  if (link) link.href = `${newFile}?${filled}`;
}

// The file may come from anywhere, so a paper must lead into this site.
const isSound = (name, value) =>
  name === "themes" ? ["follow", "mute"].includes(value) : /^editions\/[\d-]+\/#\w+$/.test(value.path) && Array.isArray(value.authors);

async function bringIn({ target }) {
  try {
    const brought = JSON.parse(await target.files[0].text());
    const sound = STORES.map((name) => Object.entries(brought[name]).filter(([, value]) => isSound(name, value)));
    const edits = STORES.flatMap((name, place) => sound[place].map(([id, value]) => [name, id, value]));
    status.textContent = "";
    act("They were added to what this browser had.", edits);
  } catch {
    status.textContent = "That is not a file from “Download my interests”.";
  }
  target.value = ""; // or choosing the same file again would be no change
}

page.querySelector("#take-along").addEventListener("click", () => {
  download("digest-interests.json", JSON.stringify(Object.fromEntries(STORES.map((name) => [name, load(name)]))));
});
page.querySelector("#bring-in").addEventListener("change", bringIn);
form.addEventListener("input", show);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  download(`${form.elements.name.value}.toml`, readersFile());
});
follow(show);
