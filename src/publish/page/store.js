// What the browser keeps of a game, in IndexedDB, under the game's IFID.
//
// Players' browsers hold these records, so a later release must read them as they are: a field may be
// added, and none may change its meaning. docs/publishing.md lists them.

const FORMAT = 1;

/** Another tab has opened the game since this one did. */
export class Superseded extends Error {}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

function connect() {
  const opening = indexedDB.open("dedale", FORMAT);
  opening.onupgradeneeded = () => opening.result.createObjectStore("games");
  return resultOf(opening);
}

export class Store {
  #database;
  #ifid;
  #sitting;

  /**
   * @param {IDBDatabase} database
   * @param {string} ifid
   * @param {string} sitting
   */
  constructor(database, ifid, sitting) {
    this.#database = database;
    this.#ifid = ifid;
    this.#sitting = sitting;
  }

  /**
   * Takes a game's records over from any other tab, and returns them by name. It throws where the
   * browser refuses storage.
   * @param {import("./machine.js").Game} game
   * @param {string} sitting What tells this visit from any other.
   */
  static async open({ ifid, ifidOfTitle }, sitting) {
    const database = await connect();
    const games = database.transaction("games", "readwrite").objectStore("games");
    const read = async (/** @type {string} */ id) => {
      const range = IDBKeyRange.bound([id], [id, []]);
      const [keys, values] = await Promise.all([resultOf(games.getAllKeys(range)), resultOf(games.getAll(range))]);
      return Object.fromEntries(keys.map((key, index) => [/** @type {string[]} */ (key)[1], values[index]]));
    };
    let records = await read(ifid);
    // The game may have been published before its author gave it an IFID.
    if (!records.sitting) {
      records = await read(ifidOfTitle);
      for (const [name, value] of Object.entries(records)) games.put(value, [ifid, name]);
    }
    games.put(sitting, [ifid, "sitting"]);
    return { store: new Store(database, ifid, sitting), records };
  }

  /**
   * Writes all these records or none. It fails with `Superseded` rather than undo another tab's writes.
   * @param {Record<string, unknown>} records
   * @returns {Promise<void>}
   */
  async write(records) {
    try {
      await this.#put(records);
    } catch (fault) {
      if (fault instanceof Superseded) throw fault;
      // A browser may close the connection of a page that has been in the background.
      this.#database = await connect();
      await this.#put(records);
    }
  }

  /**
   * @param {Record<string, unknown>} records
   * @returns {Promise<void>}
   */
  #put(records) {
    return new Promise((resolve, reject) => {
      const transaction = this.#database.transaction("games", "readwrite");
      transaction.oncomplete = () => resolve();
      transaction.onabort = () => reject(transaction.error);
      const games = transaction.objectStore("games");
      const owner = games.get([this.#ifid, "sitting"]);
      owner.onsuccess = () => {
        if (owner.result && owner.result !== this.#sitting) return reject(new Superseded());
        for (const [name, value] of Object.entries(records)) games.put(value, [this.#ifid, name]);
      };
    });
  }
}
