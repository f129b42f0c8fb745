// @ts-check
// Shortcut keys. No single key decides: it can only open the question, which Ctrl+Enter answers.

/**
 * Presses the confirming button of the open dialog, or of the form that has the focus.
 * @param {EventTarget | null} focused
 * @returns {void}
 */
function confirm(focused) {
  const form = document.querySelector(":popover-open") ?? (focused instanceof Element ? focused.closest("form") : null);
  const button = form?.querySelector("[data-confirms]");
  if (button instanceof HTMLButtonElement) button.form?.requestSubmit(button);
}

/**
 * Acts on the element that names the key in data-key.
 * @param {KeyboardEvent} event
 * @returns {void}
 */
function press(event) {
  const { target, key } = event;
  if (event.repeat || event.isComposing) return;
  if (key === "Enter" && (event.ctrlKey || event.metaKey)) {
    confirm(target);
    return;
  }
  const typing = target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
  if (typing || event.ctrlKey || event.metaKey || event.altKey || document.querySelector(":popover-open, [data-no-keys]")) return;

  const control = document.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (!(control instanceof HTMLElement)) return;
  event.preventDefault();
  if (control instanceof HTMLInputElement) control.focus();
  else if (control.popover) control.showPopover();
  else control.click();
}

/** @returns {void} */
export function watchKeys() {
  addEventListener("keydown", press);
}
