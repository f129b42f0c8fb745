// @ts-check
// Filters as the person types. The server does the matching, so that it covers more than the rows on the page.

import { isRunning } from "./connection.js";

/** How long to wait for the next letter, in milliseconds. */
const DELAY = 150;

/** @type {XMLHttpRequest | undefined} */
let latest;

/**
 * In a long queue, keeps the open proposal in view without moving the page.
 * @returns {void}
 */
export function revealOpenProposal() {
  const queue = document.querySelector(".queue");
  const current = queue?.querySelector("[aria-current]");
  if (queue && current instanceof HTMLElement) queue.scrollTop = current.offsetTop - queue.clientHeight / 2;
}

/**
 * Replaces the results with those for a query, and puts the query in the page's address.
 * @param {HTMLFormElement} form
 * @param {string} query
 * @returns {void}
 */
function showResults(form, query) {
  const address = `${form.getAttribute("action")}?${new URLSearchParams({ q: query })}`;
  latest?.abort();
  if (location.href.endsWith(`/${address}`)) return; // these results are shown already
  // Unlike fetch, this parses HTML without a sink that the page's policy forbids.
  const request = (latest = new XMLHttpRequest());
  request.open("GET", address);
  request.responseType = "document";
  request.onerror = isRunning;
  request.onload = () => {
    // A dialog that is open must stay with the proposal that it asks about.
    if (document.querySelector(":popover-open")) return;
    const results = request.responseXML?.getElementById("results");
    if (!results) {
      location.assign(address);
      return;
    }
    document.getElementById("results")?.replaceWith(results);
    history.replaceState(null, "", address);
    for (const back of document.querySelectorAll("[name=back]")) back.setAttribute("value", address);
    revealOpenProposal();
  };
  request.send();
}

/** @returns {void} */
export function watchFilter() {
  const input = document.querySelector(".filter input");
  if (!(input instanceof HTMLInputElement) || !input.form) return;
  const { form } = input;
  let timer = 0;
  /** @type {(event: Event) => void} */
  const schedule = (event) => {
    event.preventDefault();
    clearTimeout(timer);
    timer = setTimeout(() => showResults(form, input.value), DELAY);
  };
  form.addEventListener("input", schedule);
  form.addEventListener("submit", schedule);
}
