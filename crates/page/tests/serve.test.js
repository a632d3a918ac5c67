// The page of `rookwise serve` has the same modules as the single file, but another transport and another security policy.
// So these tests play, solve, cancel, paste, upload, download and print. Editing, history and layout are not repeated.

import "./page/playing.js";
import "./page/learning.js";
import "./page/opening.js";
import "./page/solving.js";
import "./page/pictures.js";
import "./page/requests.js";
