// @ts-check
// What the script adds to the pages. Each of them works without it.

import { watchConnection } from "./connection.js";
import { revealOpenProposal, watchFilter } from "./filter.js";
import { guardDecisions } from "./guard.js";
import { watchKeys } from "./keys.js";

// The page that refuses an address has no bar, and needs none of this.
if (document.querySelector(".bar")) {
  guardDecisions();
  watchKeys();
  watchConnection();
  watchFilter();
  revealOpenProposal();
}
