import { settled } from "./preferences.js";
import "./cards.js";
import "./saved.js";
import "./unread.js";
import "./keys.js";
import "./copy.js";
import "./stale.js";

const has = (selector) => document.querySelector(selector);

document.documentElement.classList.replace("no-js", "js");
if (has("#search")) import("./search.js");
if (has("[data-filter]")) import("./filter.js");
if (has("#saved")) import("./saved-list.js");
if (has("#interests")) settled.then(() => import("./interests.js"));
if (has("#for-you")) settled.then(() => import("./for-you.js")).catch(() => {}); // offline, the front page is still there
