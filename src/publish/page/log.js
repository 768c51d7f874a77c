// The game's text as real text, and its buttons as real buttons.

import { button, byId, element } from "./dom.js";
import { words } from "./words.js";

/** @typedef {["text" | "screen" | "command" | "remark" | "note", string]} Entry */

/** How many paragraphs the log holds. A program may print without end. */
const MOST_SHOWN = 5000;
/** Words in capitals, which name things; or a French mark with the word that no line break may part it from. */
const STYLED =
  /(?<![\p{L}\d])(\p{Lu}[\p{Lu}'-]*\p{Lu}(?: \p{Lu}{2,})*)(?![\p{L}\d])|(« [^\s\p{Lu}]+|[^\s\p{Lu}]{1,20} [:;!?»])/gu;

export const field = /** @type {HTMLInputElement} */ (byId("command"));

export class Log {
  #node = byId("log");
  /** @type {HTMLElement | null} The paragraph that a page has ended in the middle of. */
  #unfinished = null;
  #followsEnd = true;

  constructor() {
    const node = this.#node;
    let top = 0;
    // Only the reader scrolls upwards. The log then stays there, until it is scrolled back or a command is given.
    node.onscroll = () => {
      const isAtEnd = node.scrollHeight - node.scrollTop - node.clientHeight < 8;
      this.#followsEnd = isAtEnd || (this.#followsEnd && node.scrollTop >= top);
      top = node.scrollTop;
    };
    new ResizeObserver(() => this.#scroll()).observe(node);
  }

  /**
   * Shows an earlier visit's text. A screen reader is not made to read it all out.
   * @param {Entry[]} entries
   */
  restore(entries) {
    const node = this.#node;
    node.remove();
    node.replaceChildren();
    this.#unfinished = null;
    for (const entry of entries) this.add(...entry);
    byId("status").after(node);
    this.#scroll();
  }

  /**
   * @param {Entry[0]} kind
   * @param {string} text
   */
  add(kind, text) {
    this.#followsEnd ||= kind === "command" || kind === "remark";
    // A full screen's lines are cut to the CPC's width, so only an empty line ends a paragraph there.
    const lines = kind === "screen" ? text.split(/\n\s*\n/) : (kind === "command" ? `> ${text}` : text).split("\n");
    let paragraph = kind === "text" ? this.#unfinished : null;
    for (const [index, line] of lines.entries()) {
      if (index) paragraph = null;
      if (!paragraph && !line.trim()) continue;
      paragraph ??= this.#node.appendChild(Object.assign(element("p"), { className: kind }));
      paragraph.append(...(kind === "text" ? styled(line) : [line.trim().replace(/\s+/g, " ")]));
    }
    this.#unfinished = kind === "text" ? paragraph : null;
    while (this.#node.childElementCount > MOST_SHOWN) this.#node.firstChild?.remove();
    if (this.#node.isConnected) this.#scroll();
  }

  #scroll() {
    if (this.#followsEnd) this.#node.scrollTop = this.#node.scrollHeight;
  }
}

/** @param {string} line */
function styled(line) {
  const parts = line.split(STYLED);
  return parts.map((part = "", index) => (part && index % 3 ? element(index % 3 === 1 ? "b" : "span", part) : part));
}

/**
 * Shows what the game waits for. The buttons' elements are used again, so that the focus stays on them.
 * @param {import("./machine.js").Prompt} prompt
 * @param {boolean} isAtTitle
 */
export function showPrompt({ wants, status, buttons }, isAtTitle) {
  document.body.dataset.wants = wants;
  if (byId("status").textContent !== status) byId("status").textContent = status;
  const turnsPage = wants === "page" || wants === "screen";
  const offered = turnsPage ? [{ label: isAtTitle ? words.begin : words.next, greyed: false }] : buttons;
  const choices = byId("choices");
  const hadFocus = choices.contains(document.activeElement);
  while (choices.children.length > offered.length) choices.lastChild?.remove();
  for (const [index, { label, greyed }] of offered.entries()) {
    const choice = choices.children[index] ?? choices.appendChild(button("", () => {}));
    if (choice.textContent !== label) choice.textContent = label;
    choice.className = turnsPage ? "main" : "";
    choice.setAttribute("aria-disabled", String(greyed));
  }
  if (hadFocus && !choices.contains(document.activeElement)) (choices.querySelector("button") ?? field).focus();
}
