// The tests of the page. `serve.test.js` and `file.test.js` each run them all, each with its own host of the page.

import "./playing.js";
import "./editing.js";
import "./teaching.js";
import "./settings.js";
import "./learning.js";
import "./locks.js";
import "./opening.js";
import "./solving.js";
import "./pictures.js";
import "./keeping.js";
import "./looks.js";
