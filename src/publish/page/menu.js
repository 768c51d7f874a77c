// The header's buttons and the menu.

import { canvas } from "./clock.js";
import { askFirst, button, byId, download, flip, notify } from "./dom.js";
import { field } from "./log.js";
import { words } from "./words.js";

/** More than any disc image takes. */
const MOST_DISC_BYTES = 4_000_000;

/**
 * @param {import("./machine.js").Machine} machine
 * @param {import("./play.js").Play} play
 */
export function setUpMenu(machine, play) {
  const { game, sides } = machine;
  const menu = /** @type {HTMLDialogElement} */ (byId("menu"));
  /** @type {(act: () => void) => () => void} */
  const closing = (act) => () => {
    menu.close();
    act();
  };
  byId("open-menu").onclick = () => {
    play.keep();
    play.update();
    menu.showModal();
  };
  byId("close-menu").onclick = () => menu.close();
  menu.onclose = () => game.takesCommands || canvas.focus();
  byId("help").textContent = game.takesCommands ? words.help : words.programHelp;
  byId("testing-help").textContent = `${words.testingHelp} ${game.takesCommands ? words.remarkHelp : ""}`;

  for (const [index, line] of game.shortcuts.entries()) {
    const label = [words.undo, words.save, words.load][index];
    byId("shortcuts").append(
      button(
        label,
        closing(() => play.enter(line)),
      ),
    );
  }
  byId("arrows").onclick = () => flip(byId("arrows"));
  byId("restart").onclick = closing(() => askFirst(words.restartQuestion, words.restart, () => play.restart()));
  byId("replay").onclick = () => download(`${game.name}-play.replay`, play.replay.text());

  byId("real").hidden = !sides.length;
  for (let side = 1; side <= sides.length; side++) {
    const save = () => download(`${game.name}-${side}.dsk`, play.side(side));
    byId("discs").append(button(`${words.side} ${side}`, save));
    const insert = closing(() => machine.call("insert", side));
    if (!game.takesCommands && sides.length > 1) byId("sides").append(button(`${words.insertSide} ${side}`, insert));
  }
  byId("export").onclick = () => download(`${game.name}-saves.dsk`, play.exportSaves() ?? "");
  const chooser = /** @type {HTMLInputElement} */ (byId("import-file"));
  byId("import").onclick = () => chooser.click();
  chooser.onchange = async () => {
    const file = chooser.files?.[0];
    if (!file) return;
    const disc = new Uint8Array(await file.slice(0, MOST_DISC_BYTES).arrayBuffer());
    chooser.value = "";
    menu.close();
    if (!play.isSaveDisc(disc)) notify(words.notSaves);
    else if (play.hasSaves) askFirst(words.importQuestion, words.replace, () => play.importSaves(disc));
    else play.importSaves(disc);
  };
}

/**
 * @param {import("./play.js").Play} play
 * @param {import("./sound.js").Sound} sound
 * @param {boolean} isMuted
 */
export function setUpHeader(play, sound, isMuted) {
  sound.mute(!flip(byId("sound"), !isMuted));
  byId("sound").onclick = () => {
    const muted = !flip(byId("sound"));
    sound.mute(muted);
    play.write({ muted });
  };
  byId("full-screen").hidden = !document.fullscreenEnabled;
  byId("full-screen").onclick = () => {
    const change = document.fullscreenElement
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen();
    change.catch(() => {});
  };
  byId("keyboard").onclick = () => {
    const isTyping = document.body.classList.toggle("typing", flip(byId("keyboard")));
    (isTyping ? field : canvas).focus();
  };
}
