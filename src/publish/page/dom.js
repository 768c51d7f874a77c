// Small helpers for the document. Every text goes in as text, and never as markup.

import { words } from "./words.js";

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {string} tag
 * @param {(Node | string)[]} children
 */
export function element(tag, ...children) {
  const node = document.createElement(tag);
  node.append(...children);
  return node;
}

/**
 * @param {string} label
 * @param {() => void} onClick
 */
export function button(label, onClick) {
  return Object.assign(element("button", label), { type: "button", onclick: onClick });
}

/**
 * Switches a toggle button on or off.
 * @param {HTMLElement} toggle
 */
export function flip(toggle, isOn = !isPressed(toggle)) {
  toggle.setAttribute("aria-pressed", String(isOn));
  return isOn;
}

/** @param {HTMLElement} toggle */
export function isPressed(toggle) {
  return toggle.getAttribute("aria-pressed") === "true";
}

/**
 * Shows a notice above the game, until its button is pressed.
 * @param {string} text
 */
export function notify(text, label = words.ok, onClick = () => {}) {
  const notices = byId("notices");
  if (notices.textContent.includes(text)) return;
  const notice = element("div", element("span", text));
  const dismiss = () => {
    notice.remove();
    onClick();
  };
  notice.append(button(label, dismiss));
  notices.append(notice);
}

/**
 * Asks before something that cannot be undone. A sandboxed frame may not use `confirm`.
 * @param {string} question
 * @param {string} label
 * @param {() => void} act
 */
export function askFirst(question, label, act) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("question"));
  byId("question-text").textContent = question;
  byId("yes").textContent = label;
  byId("no").onclick = () => dialog.close();
  byId("yes").onclick = () => {
    dialog.close();
    act();
  };
  dialog.showModal();
}

/**
 * @param {string} name
 * @param {BlobPart} contents
 */
export function download(name, contents) {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  Object.assign(element("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
