// @ts-check
// The script of a site's pages. They are whole without it, except that testers' play is not sent.

(() => {
  /** The least time between two uploads, and the time before a failed one is tried again. */
  const UPLOAD_GAP_MS = 1000;
  const RETRY_MS = 5000;
  /** A browser finishes an upload after its page has closed, but only a small one. */
  const KEEPALIVE_LENGTH = 20000;
  const LOOK_FOR_EDITS_MS = 1000;

  /** @type {(ms: number) => Promise<void>} */
  const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

  /**
   * Shows a gallery's pictures over the page, one at a time. The arrow keys move between them.
   * @param {Element} gallery
   */
  function enlargeOnClick(gallery) {
    const links = [...gallery.querySelectorAll("a")].filter((link) => link.querySelector("img"));
    const dialog = gallery.appendChild(document.createElement("dialog"));
    let shown = 0;
    /** @param {number} rank */
    const show = (rank) => {
      shown = (rank + links.length) % links.length;
      const link = links[shown];
      const thumbnail = link?.querySelector("img");
      if (!link || !thumbnail) return;
      const picture = Object.assign(new Image(), { src: link.href, alt: thumbnail.alt });
      picture.style.aspectRatio = thumbnail.style.aspectRatio;
      picture.style.imageRendering = "pixelArt" in link.dataset ? "pixelated" : "";
      const caption = document.createElement("p");
      caption.textContent = link.nextElementSibling?.textContent ?? "";
      dialog.ariaLabel = thumbnail.alt;
      dialog.replaceChildren(picture, caption);
    };
    links.forEach((link, rank) => {
      link.addEventListener("click", (event) => {
        if (event.ctrlKey || event.metaKey || event.shiftKey) return;
        event.preventDefault();
        show(rank);
        dialog.showModal();
      });
    });
    dialog.addEventListener("click", () => dialog.close());
    document.addEventListener("keydown", ({ key }) => {
      if (dialog.open && key === "ArrowRight") show(shown + 1);
      if (dialog.open && key === "ArrowLeft") show(shown - 1);
    });
  }

  /**
   * Sends the server what the player in this figure posts. Each message holds a whole sitting, so
   * only the latest of each needs to arrive.
   * @param {Element} figure
   */
  function sendPlay(figure) {
    const inbox = figure.getAttribute("data-inbox") ?? "";
    const status = figure.querySelector(".report-status");
    /** @type {Map<string, string>} */
    const unsent = new Map();
    let isSending = false;

    // What the server has not taken is kept in the browser, and sent at this tester's next visit.
    const prefix = `dedale ${new URL(inbox, location.href).pathname} ${figure.getAttribute("data-tester")} `;
    /** @param {(storage: Storage) => void} use */
    const withStorage = (use) => {
      try {
        use(localStorage);
      } catch {
        // Where the browser refuses storage, play is still sent while the page is open.
      }
    };

    /** @param {"sent" | "retrying" | "refused"} state */
    const show = (state) => {
      if (!status || status.getAttribute("data-state") === state) return;
      status.setAttribute("data-state", state);
      status.textContent = status.getAttribute(`data-${state}`);
    };
    const sendAll = async () => {
      isSending = true;
      for (const [sitting, body] of unsent) {
        unsent.delete(sitting);
        const response = await fetch(inbox, { method: "POST", body, keepalive: body.length < KEEPALIVE_LENGTH }).catch(
          () => undefined,
        );
        const isTemporary = !response || response.status === 429 || response.status >= 500;
        show(response?.ok ? "sent" : isTemporary ? "retrying" : "refused");
        // A tester who was signed out may sign in again in another tab.
        const mayWorkLater = isTemporary || response.status === 404;
        if (mayWorkLater && !unsent.has(sitting)) unsent.set(sitting, body);
        if (!unsent.has(sitting)) withStorage((storage) => storage.removeItem(prefix + sitting));
        await sleep(mayWorkLater ? RETRY_MS : UPLOAD_GAP_MS);
      }
      isSending = false;
    };
    addEventListener("message", ({ source, data }) => {
      if (source !== figure.querySelector("iframe")?.contentWindow || data?.dedale !== "play") return;
      // The server takes no file's name, and writes the head of the replay itself.
      const replay = data.replay.replace(/^#.*\n/, "").replace(/^game .*\n/m, "");
      const body = JSON.stringify({ ...data, replay: withoutEarlierSittings(replay, data.sitting) });
      unsent.set(data.sitting, body);
      withStorage((storage) => storage.setItem(prefix + data.sitting, body));
      if (!isSending) void sendAll();
    });
    withStorage((storage) => {
      for (const [key, body] of Object.entries(storage)) {
        if (key.startsWith(prefix)) unsent.set(key.slice(prefix.length), body);
      }
    });
    void sendAll();
    addEventListener("pagehide", () => {
      for (const body of unsent.values()) navigator.sendBeacon(inbox, body);
    });
  }

  /**
   * Drops the comments in which a replay keeps play that is not run again, except those of this sitting.
   * @param {string} replay
   * @param {string} sitting
   */
  function withoutEarlierSittings(replay, sitting) {
    return replay.replace(/^(# Earlier play.*\n)((?:#.*\n)*)/m, (_, heading, comments) => {
      const start = comments.indexOf(`# Sitting ${sitting}`);
      return start < 0 ? "" : heading + comments.slice(start);
    });
  }

  /** Reloads the page when the server's tag for it changes. */
  async function reloadOnEdit() {
    let first = null;
    for (;;) {
      const response = document.hidden ? undefined : await fetch("", { method: "HEAD" }).catch(() => undefined);
      const tag = response?.headers.get("etag") ?? null;
      first ??= tag;
      if (tag && tag !== first) return location.reload();
      await sleep(LOOK_FOR_EDITS_MS);
    }
  }

  document.querySelectorAll(".images").forEach(enlargeOnClick);
  document.querySelectorAll("[data-inbox]").forEach(sendPlay);
  if (document.currentScript?.hasAttribute("data-live")) void reloadOnEdit();
})();
