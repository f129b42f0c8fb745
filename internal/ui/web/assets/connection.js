// @ts-check
// Says so when ringi has stopped. The page is never left for the browser's error page.

import { allKept, forgetUnsaved } from "./unsent.js";

/** How often to ask whether ringi is running, in milliseconds. */
const POLL = 2000;

/**
 * @param {string} id
 * @param {boolean} shown
 * @returns {void}
 */
function show(id, shown) {
  document.getElementById(id)?.toggleAttribute("hidden", !shown);
}

/**
 * Saves what was typed, asks whether ringi still answers this page, and shows what to do if it does not.
 * @returns {Promise<boolean>}
 */
export async function isRunning() {
  const kept = await allKept();
  const status = (await fetch("running").catch(() => null))?.status ?? 0;
  const running = status === 204;
  show("stopped", status === 0);
  show("signed-out", status === 403);
  show("typed-unsaved", !running && !kept);
  show("typed-kept", !running && kept && [...document.querySelectorAll("textarea")].some((field) => field.value !== field.defaultValue));
  return running;
}

/** @type {"no" | "checking" | "sending"} how far a form has got */
let submitting = "no";

/**
 * @param {SubmitEvent} event
 * @returns {Promise<void>}
 */
async function submitIfRunning(event) {
  const form = event.target;
  if (event.defaultPrevented || submitting === "sending" || !(form instanceof HTMLFormElement)) return;
  event.preventDefault();
  if (submitting === "checking") return;
  submitting = "checking";
  if (await isRunning()) {
    submitting = "sending";
    forgetUnsaved(form);
    form.requestSubmit(event.submitter);
    submitting = "checking";
    setTimeout(() => (submitting = "no"), POLL); // the person may stop the next page from loading
  } else {
    submitting = "no";
  }
}

/**
 * @param {MouseEvent} event
 * @returns {Promise<void>}
 */
async function followIfRunning(event) {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  if (!link || link.hash || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  if (await isRunning()) location.assign(link.href);
}

/** @returns {void} */
export function watchConnection() {
  addEventListener("submit", submitIfRunning);
  addEventListener("click", followIfRunning);
  setInterval(() => document.hidden || isRunning(), POLL);
}
