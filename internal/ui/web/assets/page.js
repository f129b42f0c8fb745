// @ts-check
// Keys, a filter and two safeguards. Every page works without them.

/**
 * Presses the control that names the key in data-key. A key that is held down presses nothing
 * more, since the next proposal would be decided unread.
 * @param {KeyboardEvent} event
 * @returns {void}
 */
function press(event) {
  const { target, key } = event;
  if (target instanceof HTMLTextAreaElement && key === "Enter" && (event.ctrlKey || event.metaKey)) {
    target.form?.requestSubmit();
    return;
  }
  const typing = target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement || event.isComposing;
  const modified = event.ctrlKey || event.metaKey || event.altKey;
  if (typing || modified || event.repeat || document.querySelector(":popover-open, [data-no-keys]")) return;

  const control = document.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (!(control instanceof HTMLElement)) return;
  event.preventDefault();
  if (control instanceof HTMLInputElement) control.focus();
  else control.click();
}

/**
 * Drops the second click of a double click, which would land on the next proposal's button.
 * @param {MouseEvent} event
 * @returns {void}
 */
function ignoreDoubleClick(event) {
  if (event.detail > 1 && event.target instanceof Element && event.target.closest("button")) event.preventDefault();
}

/**
 * @param {string} text
 * @returns {string} the text, apart from letter case and width
 */
function fold(text) {
  return text.normalize("NFKC").toLowerCase();
}

/**
 * Hides the rows that lack any of the words.
 * @param {string} query
 * @returns {void}
 */
function filter(query) {
  const words = fold(query).split(/\s+/);
  for (const row of document.querySelectorAll("[data-row]")) {
    const text = fold(row.textContent ?? "");
    row.toggleAttribute("hidden", !words.every((word) => text.includes(word)));
  }
  document.getElementById("no-match")?.toggleAttribute("hidden", !!document.querySelector("[data-row]:not([hidden])"));
}

/**
 * Asks before the page is left with an edit that was not sent.
 * @param {HTMLTextAreaElement} editor
 * @returns {void}
 */
function keepEdit(editor) {
  const refused = !!document.querySelector("[role=alert]");
  let sent = false;
  editor.form?.addEventListener("submit", () => (sent = true));
  addEventListener("beforeunload", (event) => {
    if (!sent && (refused || editor.value !== editor.defaultValue)) event.preventDefault();
  });
}

addEventListener("keydown", press);
addEventListener("click", ignoreDoubleClick);

const search = document.querySelector(".filter");
if (search instanceof HTMLInputElement) search.addEventListener("input", () => filter(search.value));

const editor = document.querySelector("textarea");
if (editor) keepEdit(editor);

// In a long queue, the open proposal stays in view without moving the page.
const queue = document.querySelector(".queue");
const current = queue?.querySelector("[aria-current]");
if (queue && current instanceof HTMLElement) queue.scrollTop = current.offsetTop - queue.clientHeight / 2;
