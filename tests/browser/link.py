"""A poor network between a browser and a server, both on this computer."""

import socket
import threading
import time
from contextlib import suppress
from queue import SimpleQueue

from tests.browser.harness import HOST


class PoorLink:
    """All share 2 Mbit/s each way, with 300 ms there and back. `drop` cuts every connection."""

    BYTES_A_SECOND, DELAY = 250_000, 0.15

    def __init__(self):
        self.server_port, self._open, self._free_at = None, [], [0.0, 0.0]
        self._listener = socket.create_server((HOST, 0))
        self.url = f"http://{HOST}:{self._listener.getsockname()[1]}"
        threading.Thread(target=self._accept, daemon=True).start()

    def drop(self):
        while self._open:
            with suppress(OSError):
                self._open.pop().shutdown(socket.SHUT_RDWR)

    def close(self):
        self.drop()
        self._listener.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                far = socket.create_connection((HOST, self.server_port))
                self._open += [near, far]
                for way, ends in enumerate([(near, far), (far, near)]):
                    parcels = SimpleQueue()
                    threading.Thread(
                        target=self._read, args=(ends[0], parcels, way), daemon=True
                    ).start()
                    threading.Thread(
                        target=self._write, args=(ends[1], parcels), daemon=True
                    ).start()

    def _read(self, source, parcels, way):
        with suppress(OSError):
            while data := source.recv(16_000):
                sent = max(self._free_at[way], time.monotonic()) + len(data) / self.BYTES_A_SECOND
                self._free_at[way] = sent
                parcels.put((sent + self.DELAY, data))
        parcels.put((0, b""))

    def _write(self, target, parcels):
        with suppress(OSError):
            while (parcel := parcels.get())[1]:
                time.sleep(max(0, parcel[0] - time.monotonic()))
                target.sendall(parcel[1])
            target.shutdown(socket.SHUT_WR)
