// Keeps the store in the browser, as the bytes of its SQLite file. Every tab shares it.

const SHELF = "store";

const outcome = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

class Keeper {
  // False for good once the browser has refused, since this tab's store has then gone its own way.
  isKeeping = true;

  async open() {
    const request = indexedDB.open("MotoTeach", 1);
    request.onupgradeneeded = () => request.result.createObjectStore(SHELF);
    return outcome(request);
  }

  // Runs `change` on the newest store, while no other tab can, and ends when its work is on the disk.
  async around(change) {
    let work;
    try {
      if (this.isKeeping) await this.transact((stored) => (work = change(stored)));
    } catch {
      this.isKeeping = false;
    }
    return work ?? change();
  }

  async transact(change) {
    this.database ??= await this.open();
    const transaction = this.database.transaction(SHELF, "readwrite", { durability: "strict" });
    const ended = new Promise((resolve) => {
      transaction.oncomplete = () => resolve(true);
      transaction.onabort = () => resolve(false);
    });
    const shelf = transaction.objectStore(SHELF);
    let revision = await outcome(shelf.get("revision"));
    const stored = revision === this.revision ? undefined : await outcome(shelf.get("sqlite"));
    let answer;
    change(stored).then((given) => (answer = given), () => (answer = {}));
    // A transaction ends once it is idle. Web Locks would do, but plain http has none.
    while (!answer) await outcome(shelf.get("revision"));
    if (answer.store) {
      // Not a count, which would start again if the browser's data were cleared.
      revision = Math.random();
      shelf.put(answer.store, "sqlite");
      shelf.put(revision, "revision");
    }
    if (!(await ended)) throw transaction.error;
    this.revision = revision;
  }
}
