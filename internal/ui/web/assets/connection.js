// @ts-check
// Saves what the person types, and says so when ringi has stopped. The page is never left for the browser's error page.

/** How often to ask whether ringi is running, in milliseconds. */
const POLL = 2000;

/** @type {HTMLTextAreaElement | undefined} the field whose latest text ringi does not have */
let unsaved;
/** Saves run one after another, so that an older text never overwrites a newer one. */
let saving = Promise.resolve();

/**
 * @param {string} id
 * @param {boolean} shown
 * @returns {void}
 */
function show(id, shown) {
  document.getElementById(id)?.toggleAttribute("hidden", !shown);
}

/**
 * @param {string} address
 * @param {RequestInit} [options]
 * @returns {Promise<number>} the status of the reply, or 0 if there is none
 */
async function statusOf(address, options) {
  try {
    return (await fetch(address, options)).status;
  } catch {
    return 0;
  }
}

/** @returns {Promise<void>} */
async function save() {
  const field = unsaved;
  if (!field?.form) return;
  const typed = field.value;
  const body = new URLSearchParams([...new FormData(field.form)].map(([name, value]) => [name, String(value)]));
  const saved = (await statusOf("unsent", { method: "POST", body })) === 204;
  if (saved && unsaved === field && field.value === typed) unsaved = undefined;
  show("typed-unsaved", !saved);
}

/**
 * Saves what was typed, asks whether ringi still answers this page, and shows what to do if it does not.
 * @returns {Promise<boolean>}
 */
export async function isRunning() {
  await (saving = saving.then(save));
  const status = await statusOf("running");
  const running = status === 204;
  show("stopped", status === 0);
  show("signed-out", status === 403);
  show("typed-kept", !running && !unsaved && [...document.querySelectorAll("textarea")].some((field) => field.value !== field.defaultValue));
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
    if (form.contains(unsaved ?? null)) unsaved = undefined;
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
  addEventListener("input", ({ target }) => {
    if (!(target instanceof HTMLTextAreaElement)) return;
    unsaved = target;
    saving = saving.then(save);
  });
  addEventListener("submit", submitIfRunning);
  addEventListener("click", followIfRunning);
  addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
  setInterval(() => document.hidden || isRunning(), POLL);
}
