// Starts the page, and joins its parts.

import { Clock, canvas } from "./clock.js";
import { Controls, readPads } from "./controls.js";
import { byId, notify } from "./dom.js";
import { field } from "./log.js";
import { Machine } from "./machine.js";
import { setUpHeader, setUpMenu } from "./menu.js";
import { Play } from "./play.js";
import { Sound } from "./sound.js";
import { translate, words } from "./words.js";

/** How often a real-time program's place is stored, in milliseconds. */
const KEEP_INTERVAL = 3000;

/**
 * The text field, with its history.
 * @param {Machine} machine
 * @param {Play} play
 */
function setUpField(machine, play) {
  const history = [""];
  let depth = 0;
  const showDraft = () => machine.call("set_draft", field.value.trimStart().startsWith("*") ? "" : field.value);
  const send = () => {
    const line = field.value.trim();
    if (!line && machine.game.takesCommands) return machine.call("click", 0, 0);
    if (!play.enter(line)) return;
    if (line !== history[1]) history.splice(1, 0, line);
    [field.value, depth] = ["", 0];
    showDraft();
  };
  field.placeholder = machine.game.takesCommands ? words.placeholder : "";
  field.oninput = showDraft;
  byId("send").onclick = send;
  // There is no form, since a sandboxed frame may not submit one.
  field.onkeydown = (event) => {
    const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (event.isComposing || !(step || event.key === "Enter")) return;
    event.preventDefault();
    if (!step) return void send();
    if (!depth) history[0] = field.value;
    depth = Math.max(0, Math.min(depth + step, history.length - 1));
    field.value = history[depth];
    showDraft();
  };
  // A name in the log is added to the line by a touch.
  byId("log").onclick = ({ target }) => {
    if (!(target instanceof HTMLElement && target.matches("b")) || !getSelection()?.isCollapsed) return;
    field.value = `${field.value.trimEnd()} ${target.textContent.toLowerCase()}`.trimStart();
    field.focus();
    showDraft();
  };
  // A phone's keyboard stays up as long as the field keeps the focus.
  for (const id of ["send", "choices", "stage"]) {
    byId(id).onmousedown = (event) => {
      if (document.activeElement === field && (machine.game.takesCommands || id === "send")) event.preventDefault();
    };
  }
}

/**
 * The picture and the buttons of a game that takes commands.
 * @param {Machine} machine
 * @param {Play} play
 */
function setUpAdventure(machine, play) {
  byId("log").dataset.hint = words.help;
  canvas.onclick = ({ offsetX, offsetY }) => {
    const [x, y] = [offsetX / canvas.clientWidth, offsetY / canvas.clientHeight];
    machine.call("click", Math.floor(x * machine.width), Math.floor(y * machine.height));
  };
  byId("choices").onclick = ({ target }) => {
    const index = [...byId("choices").children].indexOf(/** @type {Element} */ (target));
    const choice = byId("choices").children[index];
    if (!choice || choice.getAttribute("aria-disabled") === "true") return;
    if (choice.matches(".main")) machine.call("click", 0, 0);
    else if (document.body.dataset.wants === "command") play.enter(String(index + 1));
  };
  addEventListener("keydown", ({ target, key, ctrlKey, metaKey }) => {
    const isFree = target === document.body || target === byId("log");
    if (!isFree || ctrlKey || metaKey || !(key.length === 1 || key === "Enter")) return;
    field.focus();
    if (key === "Enter") byId("send").click();
  });
  if (parent === window && matchMedia("(pointer: fine)").matches) field.focus();
}

/** Safari lays the page out as if its keyboard took no room. */
function followKeyboard() {
  visualViewport?.addEventListener("resize", () => {
    if (visualViewport?.scale !== 1) return;
    document.body.style.setProperty("--height", `${visualViewport.height}px`);
    scrollTo(0, 0);
  });
}

async function main() {
  translate();
  followKeyboard();
  const machine = await Machine.load();
  const [play, sound] = [new Play(machine), new Sound()];
  const { muted } = await play.open();
  const clock = new Clock(machine, sound);
  setUpHeader(play, sound, muted ?? false);
  setUpMenu(machine, play);
  setUpField(machine, play);
  if (machine.game.takesCommands) {
    setUpAdventure(machine, play);
  } else {
    new Controls(machine);
    document.body.dataset.wants = "keys";
    // After a click on one of the page's buttons, the keys go on to the program.
    for (const id of ["sound", "full-screen"])
      byId(id).addEventListener("click", ({ detail }) => detail && canvas.focus());
    setInterval(() => document.hidden || play.keep(), KEEP_INTERVAL);
  }
  for (const gesture of ["click", "touchend", "keydown"]) addEventListener(gesture, () => sound.wake());
  document.onvisibilitychange = () => {
    sound.rest();
    play.keep();
    play.update();
  };

  let [last, framesToGlow] = [performance.now(), 10];
  const tick = (/** @type {number} */ now) => {
    if (play.isStopped || document.querySelector("dialog[open]")) sound.rest();
    else clock.advance(Math.max(0, now - last), readPads());
    last = now;
    if (play.update()) framesToGlow = 10;
    if (framesToGlow-- === 0) clock.glow();
    requestAnimationFrame(tick);
  };
  clock.advance(40, 0);
  tick(last);
}

addEventListener("error", ({ message }) => notify(`${words.broken} ${message}`));
main().catch(reportError);
