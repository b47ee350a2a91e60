// Where the map's dots are too small for a finger, a touch goes to the theme's island instead.
const FINGER = 24;
const map = document.querySelector(".map svg");
const dot = map?.querySelector("a > circle:not(.island)");

if (dot && matchMedia("(pointer: coarse)").matches) {
  const resized = () => map.classList.toggle("islands-only", dot.getBoundingClientRect().width < FINGER);
  new ResizeObserver(resized).observe(map);
}
