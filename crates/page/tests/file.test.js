// The tests of the page, on the single file. `serve.test.js` repeats those that the server could break.

import "./page/playing.js";
import "./page/editing.js";
import "./page/teaching.js";
import "./page/settings.js";
import "./page/asking.js";
import "./page/suspects.js";
import "./page/learning.js";
import "./page/locks.js";
import "./page/floors.js";
import "./page/opening.js";
import "./page/solving.js";
import "./page/pictures.js";
import "./page/keeping.js";
import "./page/recent.js";
import "./page/looks.js";
