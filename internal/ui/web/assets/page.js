// @ts-check
// What the script adds to the pages. Each of them works without it.

import { watchConnection } from "./connection.js";
import { revealOpenProposal, watchFilter } from "./filter.js";
import { guardDecisions } from "./guard.js";
import { watchKeys } from "./keys.js";
import { keepTypedText } from "./unsent.js";

// The page that refuses an address has no bar, and needs none of this.
if (document.querySelector(".bar")) {
  guardDecisions();
  watchKeys();
  keepTypedText();
  watchConnection();
  watchFilter();
  revealOpenProposal();
}

// At the start of the editor, whatever is typed would break the front matter.
const editor = document.getElementById("text");
if (editor instanceof HTMLTextAreaElement) editor.selectionStart = editor.value.length;
