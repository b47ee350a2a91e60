// Copy an edition's summary for a chat.
const button = document.querySelector("[data-copy]");

button?.addEventListener("click", async () => {
  const summary = button.dataset.copy;
  try {
    await navigator.clipboard.writeText(summary);
    button.textContent = "Copied";
  } catch {
    prompt("Copy this summary:", summary); // the clipboard needs HTTPS and permission
  }
});
