// Copy an edition's summary for a chat, or a feed's address.
document.addEventListener("click", async ({ target }) => {
  if (!target.matches("[data-copy], [data-copy-link]")) return;
  const text = target.dataset.copy ?? new URL(target.dataset.copyLink, location).href;
  try {
    await navigator.clipboard.writeText(text);
    target.textContent = "Copied";
  } catch {
    prompt("Copy this:", text); // the clipboard needs HTTPS and permission
  }
});
