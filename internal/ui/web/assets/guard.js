// @ts-check
// Keeps a repeated click, or an Enter or a space among typed words, from pressing a button that decides.

/** How long a person must pause, in milliseconds, before such a press counts. */
const PAUSE = 1000;

let lastTyped = -Infinity;
let pauseTimer = 0;

/**
 * @param {Event} event
 * @returns {Element | null} the deciding button that the event is aimed at
 */
function decidingButton(event) {
  return event.target instanceof Element ? event.target.closest("[data-decides]") : null;
}

/**
 * Turns the deciding buttons off until there has been a pause.
 * @returns {void}
 */
function awaitPause() {
  const buttons = document.querySelectorAll("[data-decides]:not(.dialog *)");
  for (const button of buttons) button.setAttribute("aria-disabled", "true");
  clearTimeout(pauseTimer);
  pauseTimer = setTimeout(() => buttons.forEach((button) => button.removeAttribute("aria-disabled")), PAUSE);
}

/**
 * @param {MouseEvent} event
 * @returns {void}
 */
function guardClick(event) {
  const button = decidingButton(event);
  if (!button || (event.detail < 2 && !button.hasAttribute("aria-disabled"))) return;
  event.preventDefault();
  awaitPause();
}

/**
 * @param {KeyboardEvent} event
 * @returns {void}
 */
function guardKey(event) {
  const presses = event.key === "Enter" || event.key === " ";
  if (presses && decidingButton(event) && (event.repeat || event.timeStamp - lastTyped < PAUSE)) {
    event.preventDefault();
    awaitPause();
  }
  if (presses || event.key.length === 1) lastTyped = event.timeStamp;
}

/** @returns {void} */
export function guardDecisions() {
  addEventListener("click", guardClick);
  addEventListener("keydown", guardKey);
  // After an action, another text lies under the pointer.
  if (document.querySelector("main > :is(.notice, .alert)")) awaitPause();
}
