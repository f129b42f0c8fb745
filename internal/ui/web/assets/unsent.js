// @ts-check
// Hands ringi what the person types. What it cannot take waits in the browser, for the next page on this port.

const PREFIX = "ringi-unsent ";

/** @type {HTMLTextAreaElement | undefined} the field whose latest text is kept nowhere */
let unsaved;
/** Saves run one after another, so that an older text never overwrites a newer one. */
let saving = Promise.resolve();

/**
 * @param {string} fields a form, encoded
 * @returns {Promise<boolean>} whether ringi has saved its text
 */
async function send(fields) {
  const reply = await fetch("unsent", { method: "POST", body: new URLSearchParams(fields) }).catch(() => null);
  return reply?.status === 204;
}

/**
 * @param {HTMLTextAreaElement} field
 * @returns {Promise<void>}
 */
async function save(field) {
  if (unsaved !== field || !field.form) return;
  const typed = field.value;
  const form = new URLSearchParams([...new FormData(field.form)].map(([name, value]) => [name, String(value)]));
  const key = PREFIX + [field.name, form.get("id"), form.get("digest")].join(" ");
  const sent = await send(String(form));
  try {
    if (sent) localStorage.removeItem(key);
    else localStorage.setItem(key, String(form));
  } catch {
    if (!sent) return; // the browser's storage is off or full
  }
  if (unsaved === field && field.value === typed) unsaved = undefined;
}

/** @returns {Promise<boolean>} whether ringi took any text that waited in the browser */
async function sendWaiting() {
  let took = false;
  for (const [key, fields] of Object.entries(localStorage)) {
    if (!key.startsWith(PREFIX) || !(await send(fields))) continue;
    if (localStorage.getItem(key) === fields) localStorage.removeItem(key);
    took = true;
  }
  return took;
}

/** @returns {Promise<boolean>} whether all that was typed is kept, by ringi or by the browser */
export async function allKept() {
  const field = unsaved;
  await (saving = saving.then(() => field && save(field)));
  return !field || unsaved !== field;
}

/**
 * @param {HTMLFormElement} form which is being sent, with its text
 * @returns {void}
 */
export function forgetUnsaved(form) {
  if (form.contains(unsaved ?? null)) unsaved = undefined;
}

/** @returns {void} */
export function keepTypedText() {
  addEventListener("input", ({ target }) => {
    if (!(target instanceof HTMLTextAreaElement)) return;
    unsaved = target;
    saving = saving.then(() => save(target));
  });
  addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
  addEventListener("storage", () => (saving = saving.then(sendWaiting).then(() => {})));
  saving = sendWaiting().then(
    (took) => void (took && location.reload()),
    () => {}, // the browser's storage is off
  );
}
