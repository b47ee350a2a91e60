// An edition's cards open and close all at once.
const toggle = document.querySelector("#open-all");
const cards = () => [...document.querySelectorAll("[data-sortable] .paper > details")];

toggle?.addEventListener("click", () => {
  const open = toggle.textContent !== "Titles only";
  for (const card of cards()) card.open = open;
  toggle.textContent = open ? "Titles only" : "Show summaries";
});
