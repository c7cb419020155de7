// Keeps the store in the browser, as the bytes of its SQLite file. Every tab shares it.

const SHELF = "store";
const TRIES = 2;

const outcome = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

class Keeper {
  // Whether the last try worked. Every change tries again.
  isKeeping = true;
  // This tab's store, while the browser has an older one.
  unsaved = null;

  async open() {
    const request = indexedDB.open("MotoTeach", 1);
    request.onupgradeneeded = () => request.result.createObjectStore(SHELF);
    return outcome(request);
  }

  // Runs `change` once, on the newest store, while no other tab can. It ends when its work is on the disk, or refused.
  async around(change) {
    let work;
    const run = (stored) =>
      (work = change(stored).then((answer) => {
        this.unsaved = answer.store ?? this.unsaved;
        return answer;
      }));
    this.isKeeping = false;
    for (let tries = 0; tries < TRIES && !this.isKeeping; tries++) {
      try {
        await this.transact(work ? null : run);
        this.isKeeping = true;
      } catch {
        // iOS drops the connection of a tab that has been locked, and only a new one works.
        this.database?.close();
        this.database = null;
        await work;
      }
    }
    return work ?? run();
  }

  async transact(change) {
    this.database ??= await this.open();
    const transaction = this.database.transaction(SHELF, "readwrite", { durability: "strict" });
    const ended = new Promise((resolve) => {
      transaction.oncomplete = () => resolve(true);
      transaction.onabort = () => resolve(false);
    });
    const shelf = transaction.objectStore(SHELF);
    const revision = await outcome(shelf.get("revision"));
    // A write may have arrived though its connection was lost.
    const isAnothers = ![undefined, this.revision, this.lastTried].includes(revision);
    if (isAnothers && this.unsaved) throw new Error("Saving would overwrite the work of another tab.");
    if (!isAnothers) this.revision = revision;
    if (change) {
      const stored = isAnothers ? await outcome(shelf.get("sqlite")) : undefined;
      this.revision = revision;
      let isDone = false;
      const finish = () => (isDone = true);
      change(stored).then(finish, finish);
      // A transaction ends once it is idle. Web Locks would do, but plain http has none.
      while (!isDone) await outcome(shelf.get("revision"));
    }
    if (!this.unsaved) return;
    // Not a count, which would start again if the browser's data were cleared.
    this.lastTried = Math.random();
    shelf.put(this.unsaved, "sqlite");
    shelf.put(this.lastTried, "revision");
    if (!(await ended)) throw transaction.error;
    this.unsaved = null;
    // Else the browser may drop the store when it wants room, or after a week without use.
    this.persisting ??= navigator.storage?.persist?.().catch(() => false);
  }
}
