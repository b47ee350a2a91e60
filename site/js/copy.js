// Copy an edition's summary for a chat, a feed's address, or a paper's permanent link.
import { say } from "./store.js";

document.addEventListener("click", async ({ target }) => {
  if (target.matches(".permalink")) navigator.clipboard?.writeText(target.href).then(() => say("The link is copied."), () => {});
  if (!target.matches("[data-copy], [data-copy-link]")) return;
  const text = target.dataset.copy ?? new URL(target.dataset.copyLink, location).href;
  try {
    await navigator.clipboard.writeText(text);
    target.textContent = "Copied";
  } catch {
    prompt("Copy this:", text); // the clipboard needs HTTPS and permission
  }
});
