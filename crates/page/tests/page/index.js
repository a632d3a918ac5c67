// The tests of the page. `serve.test.js` and `file.test.js` each run them all, through their own door.

import "./playing.js";
import "./editing.js";
import "./opening.js";
import "./solving.js";
import "./pictures.js";
import "./keeping.js";
import "./looks.js";
