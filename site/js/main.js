import "./preferences.js";
import "./topics.js";
import "./saved.js";
import "./unread.js";
import "./keys.js";
import "./copy.js";
import "./stale.js";

document.documentElement.classList.replace("no-js", "js");
if (document.querySelector("#search")) import("./search.js");
