"""What the scripts do by themselves: files, slow answers, count boxes and the browser's Back."""

import base64
import json
import random

from playwright.sync_api import expect

SLICE_BYTES = 2_100_000
# Keeps the taps from the server, which knows nothing of the files and buttons made up here.
OVERHEAR = """() => {
    const send = WebSocket.prototype.send;
    window.overheard = [];
    WebSocket.prototype.send = function (text) {
        if (text.includes?.('"do"')) overheard.push(text);
        const harmless = text.replace?.(/\\["value","[^"]{99,}"\\]/, '["value",""]') ?? text;
        send.call(this, harmless);
    };
}"""
HOLD_TAPS = """() => {
    const [send, held] = [WebSocket.prototype.send, []];
    WebSocket.prototype.send = function (text) { held.push(() => send.call(this, text)); };
    window.letGo = () => { WebSocket.prototype.send = send; held.forEach((go) => go()); };
}"""


def test_a_large_file_goes_in_slices(new_tab, server):
    tab = new_tab().open(server.url)
    data = random.Random(1).randbytes(2 * SLICE_BYTES + 5)
    tab.page.evaluate(OVERHEAR)
    box = tab.find("input[type=file]")
    box.evaluate("box => (box.dataset.limit = 1e9)")
    box.set_input_files({"name": "year.json", "mimeType": "application/json", "buffer": data})
    expect(tab.find(".notice")).to_be_visible()
    events = [json.loads(text)["events"][0] for text in tab.page.evaluate("overheard")]
    taps = [dict(dict(dict(e["msg_data"]["values"]["entries"])["data"]["entries"])) for e in events]
    assert [tap["do"] for tap in taps] == ["slice", "slice", "open"]
    assert b"".join(base64.b64decode(tap["value"]) for tap in taps) == data


def test_a_slow_answer_is_waited_for(new_tab, server):
    tab = new_tab()
    tab.page.clock.install()
    tab.open(server.url).page.evaluate(HOLD_TAPS)
    tab.find(".screen").evaluate("screen => (screen.dataset.slow = '')")
    tab.find("[data-do]").first.tap()
    tab.page.clock.fast_forward("05:00")
    assert {"busy", "lost"} & set(tab.app.get_attribute("class").split()) == {"busy"}
    tab.page.evaluate("letGo()")
    expect(tab.app).not_to_contain_class("busy")


def test_back_never_leads_to_the_same_page(new_tab, server):
    tab = new_tab().open(f"{server.url}/?activity=lesson&number=1&projector=yes")
    while not tab.find(".finished").count():
        tab.tap("[data-do=check], [data-do=go][data-value=next]")
    tab.tap(".main")
    addresses = tab.page.evaluate("navigation.entries().map((entry) => entry.url)")
    assert len(addresses) > 1
    assert all(map(str.__ne__, addresses, addresses[1:]))
