// The few ways in which the page touches the document. Everything is set as text, never as markup.

/** @param {string} id */
export const element = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** @type {(tag: string, text?: unknown, className?: string) => HTMLElement} */
export const made = (tag, text = "", className = "") => Object.assign(document.createElement(tag), { textContent: String(text), className });

/** @type {(id: string, kind: string, listen: (event: any) => void) => void} */
export const on = (id, kind, listen) => element(id).addEventListener(kind, listen);

/**
 * A screen reader repeats a live region whenever it is written, so it is written only when it changes.
 * @type {(id: string, text: string) => void}
 */
export function say(id, text) {
  if (element(id).textContent !== text) element(id).textContent = text;
}

/**
 * Shows an element with this text, or hides it where there is none.
 * @type {(id: string, text: string) => void}
 */
export function sayOrHide(id, text) {
  element(id).hidden = !text;
  say(id, text);
}

/**
 * Makes an element's children anew only when `key` has changed, so that they keep the focus and can slide.
 * @type {(id: string, key: unknown, make: () => Element[]) => HTMLElement[]}
 */
export function children(id, key, make) {
  const parent = element(id);
  const text = JSON.stringify(key);
  if (parent.dataset.key !== text) parent.replaceChildren(...make());
  parent.dataset.key = text;
  return /** @type {HTMLElement[]} */ ([...parent.children]);
}

/** @type {(target: HTMLElement, values: Record<string, unknown>) => void} */
export function setVariables(target, values) {
  for (const [name, value] of Object.entries(values)) target.style.setProperty(`--${name}`, String(value));
}

/**
 * The number that an event's button has under this name, or -1.
 * @type {(event: Event, name: string) => number}
 */
export const numberAt = (event, name) => Number(/** @type {Element} */ (event.target).closest("button")?.dataset[name] ?? -1);
