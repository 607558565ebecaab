/** What every page does. */

import "./actions.js";
import "./clocks.js";
import "./double_tap.js";
import "../party/party.js";
import "./stay_awake.js";
import { keepInTouch } from "./socket.js";

// By then the page's own script has run, however slow it was to come, and is listening for news.
document.addEventListener("DOMContentLoaded", keepInTouch);
