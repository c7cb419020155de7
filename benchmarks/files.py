"""How quickly, and in how little memory, a file past the limits is refused.

Each file goes to a new process, so its time includes whatever the reader has to load first.
Run: python -m benchmarks.files
"""

import json
import struct
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from types import SimpleNamespace

import psutil
from playwright.sync_api import sync_playwright

from benchmarks.measuring import machine, peak_mb, report, running_app
from tests.browser.harness import Tab, launch
from tests.support.files import with_parts, with_rows, workbook

# The peak is that of the process, less what it held before it opened the file.
READ = """
import json, sys, time, psutil, mototeach
from mototeach.games.uploads import read_any
from mototeach.files.limits import read_bytes
before, began = psutil.Process().memory_info().rss / 1e6, time.perf_counter()
try:
    answer = type(read_any(read_bytes(sys.argv[1], 2_000_000))).__name__
except mototeach.MotoTeachError as error:
    answer = str(error)
print(json.dumps([time.perf_counter() - began, before, answer]), flush=True)
sys.stdin.read()
"""


def untrue_sizes(data):
    """A zip whose list of contents says that its huge part has 100 bytes."""
    data, at = bytearray(data), 0
    while (at := data.find(b"PK\x01\x02", at + 1)) > 0:
        if struct.unpack_from("<I", data, at + 24)[0] > 1_000_000:
            struct.pack_into("<I", data, at + 24, 100)
    return bytes(data)


def files():
    bomb = with_rows(" " * 90_000_000)
    laughs = "".join(f'<!ENTITY a{n + 1} "{f"&a{n};" * 10}">' for n in range(9))
    long_text = f'<row><c t="inlineStr"><is><t>{"a" * 400_000}</t></is></c></row>'
    far_cells = "".join(f'<row><c r="XFD{n}"><v>1</v></c></row>' for n in range(1, 5_001))
    return {
        "... x999999999": b"... x999999999",
        "100 MB of text": b"...\n" * 25_000_000,
        "JSON nested 100,000 deep": b"[" * 100_000,
        "2 MB of broken JSON": b"{" + b'"A",\t' * 399_000,
        "300 kB of the same": b"{" + b'"A",\t' * 59_000,
        "2 MB of JSON in unclear letters": b'{"' + b"\xbf\xf3 \xb3\xe6 " * 330_000,
        "100 kB of words": b"a;b\n" * 24_000,
        "a table of 3,900 words": b"one;two\n" * 1950,
        "a workbook that unpacks to 90 MB": bomb,
        "the same, with untrue sizes": untrue_sizes(bomb),
        "a workbook with nested entities": with_rows(
            "&a9;", f'<!DOCTYPE x [<!ENTITY a0 "a">{laughs}]>'
        ),
        "a workbook with 110,000 empty cells": with_rows(f"<row>{'<c/>' * 110_000}</row>"),
        "a workbook with 31,000 empty cells": with_rows(f"<row>{'<c/>' * 31_000}</row>"),
        "a workbook with 5,000 far cells": with_rows(far_cells),
        "a workbook with one huge cell": with_rows(long_text),
        "a workbook with 900 parts": with_parts(workbook([]), {f"{n}.xml": "" for n in range(900)}),
        "an ordinary xlsx deck, which is read": workbook([["Karta", "Liczba"], ["Policja", 1]]),
    }


def read_in_new_process(path):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with psutil.Popen([sys.executable, "-c", READ, path], **pipes) as process:
        seconds, before, answer = json.loads(process.stdout.readline())
        return seconds, peak_mb(SimpleNamespace(process=process)) - before, answer


def upload(path):
    with running_app() as (server, _), sync_playwright() as playwright:
        tab = Tab(launch(playwright)).open(server.url)
        time.sleep(5)  # The server is still loading its charts.
        before, began = peak_mb(server), time.perf_counter()
        tab.after(lambda: tab.find("input[type=file]").set_input_files(path))
        return time.perf_counter() - began, peak_mb(server) - before, tab.text(".notice p")


def main():
    print(machine())
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "file"
        for name, data in files().items():
            path.write_bytes(data)
            ways = {name: read_in_new_process}
            if len(data) > 10_000_000:
                ways[f"{name}, uploaded"] = upload
            for label, way in ways.items():
                seconds, memory, answer = way(path)
                report(label, 1000 * seconds, "ms", 1000)
                report(f"  {answer[:54]}", memory, "MB")


if __name__ == "__main__":
    main()
