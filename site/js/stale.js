// A job that has stopped cannot say so on a page, so the page asks when it last ran.
import { fetchJson, shortDate } from "./site.js";

function warning({ at, papersMayBeMissing, staleAfterHours }) {
  if (staleAfterHours && Date.now() - Date.parse(at) > staleAfterHours * 3600e3) {
    return `This digest is stale: its job last ran on ${shortDate(at)}.`;
  }
  return papersMayBeMissing && "The last run had a failure, so papers may be missing.";
}

fetchJson("status/last-run.json", { cache: "no-cache" }).then(
  (run) => {
    const notice = document.querySelector("#stale");
    if (!notice || !warning(run)) return;
    notice.querySelector("span").textContent = warning(run);
    notice.hidden = false;
  },
  () => {}, // offline
);
