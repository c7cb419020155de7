// The page's end of a worker that runs Python, and of the second one for long jobs.

const IDLE_MS = 60_000;

const given = JSON.parse(document.querySelector("#given").textContent);

// For Safari before 18.2. Uint8Array.from would first make a list of millions of letters.
function bytesOf(letters) {
  const bytes = new Uint8Array(letters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = letters.charCodeAt(i);
  return bytes;
}

// A blob lies outside the page's memory, and the text that it came from can go.
const blobs = [...document.querySelectorAll("[data-part]")].map((el) => {
  el.remove();
  return [el.dataset.part, new Blob([Uint8Array.fromBase64?.(el.textContent) ?? bytesOf(atob(el.textContent))])];
});

class Python {
  constructor(role) {
    // From a disk, Chromium starts a module worker from no other kind of address.
    this.worker = new Worker(`data:text/javascript,${encodeURIComponent(given.worker)}`, { type: "module" });
    this.ready = this.start(role);
  }

  // Blobs cost no memory, but WebKit lets a worker from such an address read none of the page's.
  async start(role) {
    const parts = Object.fromEntries(blobs);
    const mayRead = await this.post({ probe: new Blob(["?"]) });
    if (!mayRead) for (const [name, blob] of blobs) parts[name] = await blob.arrayBuffer();
    return this.post({ role, parts, sizes: given.sizes, lock: given.lock }, mayRead ? [] : Object.values(parts));
  }

  // One at a time.
  post(message, handedOver = []) {
    return new Promise((resolve, reject) => {
      this.worker.onmessage = ({ data }) => (data.failure ? reject(new Error(data.failure)) : resolve(data.answer));
      this.worker.onerror = (event) => reject(new Error(event.message));
      this.worker.postMessage(message, handedOver);
    });
  }
}

let jobs, idle;

// Gives no bytes if it failed. The worker is let go when it is not needed, for the sake of memory.
async function runJob(call) {
  const letGo = () => {
    jobs.worker.terminate();
    jobs = null;
  };
  clearTimeout(idle);
  jobs ??= new Python("jobs");
  try {
    await jobs.ready;
    const outcome = await jobs.post([call]);
    idle = setTimeout(letGo, IDLE_MS);
    return outcome;
  } catch (error) {
    console.error(error);
    letGo();
    return new Uint8Array();
  }
}
