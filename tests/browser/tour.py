"""Walks through screens, and checks the layout of each at several sizes, in several languages."""

from itertools import cycle, repeat

from mototeach.ui.stage.markup import UI, styles_of
from tests.browser.harness import NEXT_SCENE
from tests.browser.signed import signatures

STYLES = styles_of({path.parent.name for path in UI.glob("*/styles.css")} - {"stage"})
UPRIGHT, SIDEWAYS = (360, 640), (844, 390)
OTHERS = [(375, 667), (390, 664), (390, 720), (390, 844), (768, 1024), (1024, 768), (1366, 650)]
# The check has seen that a finger can reach it, so it need not be in sight at this size.
CLICK = f"""async (target) => {{
    window.testedApp = target.closest(".app");
    await ({NEXT_SCENE})(null);
    const scene = testedApp.dataset.scene;
    testedApp.classList.remove("locked", "settling");
    target.dispatchEvent(new MouseEvent("click", {{bubbles: true}}));
    await ({NEXT_SCENE})(scene);
}}"""
# Every page takes this tap, whether or not it shows the switch.
SPEAK = f"""async (app, language) => {{
    if (app.lang === language) return;
    const button = app.appendChild(document.createElement("i"));
    Object.assign(button.dataset, {{do: "set", value: `lang=${{language}}`}});
    while (app.lang !== language) await ({CLICK})(button);
    button.remove();
}}"""
FAULTS = f"""async (app) => {{
    window.testedApp = app;
    await ({NEXT_SCENE})(null);
    app.classList.remove("locked", "settling");
    return layoutFaults(app);
}}"""
VALUES = "all => [...new Set(all.map((el) => el.dataset.value))]"


def every_size():
    return repeat([UPRIGHT, SIDEWAYS, *OTHERS])


def some_sizes():
    """The smallest upright screen at every look, with the lowest one and the others by turns."""
    return cycle([UPRIGHT, size] for other in reversed(OTHERS) for size in (SIDEWAYS, other))


def faults(tab):
    return tab.app.evaluate(FAULTS)


def unsent_styles(tab):
    return tab.app.evaluate("(app, css) => unsentStyles(app, css)", STYLES)


class Tour:
    """`sizes` yields the sizes for each look. Pictures of faulty screens go to `shots`."""

    def __init__(self, tab, languages, sizes, is_sample, seen, shots):
        self.tab, self.faults, self._sizes = tab, {}, sizes
        self._languages, self._is_sample, self._seen = [*languages], is_sample, seen
        self._shots, self._looks = shots, 0

    def some(self, things, *wanted):
        return wanted if self._is_sample else things

    def look(self):
        page, app = self.tab.page, self.tab.app.element_handle()
        self._looks += 1
        sizes = [{"width": width, "height": height} for width, height in next(self._sizes)]
        # Beginning with the present language and size saves a redraw.
        self._languages.reverse()
        for language in self._languages:
            app.evaluate(SPEAK, language)
            for size in sorted(sizes, key=lambda size: size != page.viewport_size):
                page.set_viewport_size(size)
                where = "{}-{}-{width}x{height}".format(self._looks, language, **size)
                self._note(app.evaluate(FAULTS), where)
        self._note(unsent_styles(self.tab), self._looks)
        self._seen |= signatures(app.inner_html())
        return self

    def _note(self, found, where):
        if new := [fault for fault in found if fault not in self.faults]:
            shot = self._shots / f"{id(self) % 9973}-{where}.png"
            self.tab.page.screenshot(path=shot)
            self.faults |= dict.fromkeys(new, shot)

    def open(self, url):
        self.tab.open(url)
        return self.look()

    def offers(self, selector):
        return self.tab.find(f":is({selector}):not([inert] *, [aria-disabled])")

    def has(self, selector):
        return self.tab.find(selector).count() > 0

    def skip(self, *selectors):
        for selector in selectors:
            self.offers(selector).first.evaluate(CLICK)
        return self

    def tap(self, *selectors):
        for selector in selectors:
            self.skip(selector).look()
        return self

    def wait_for(self, selector):
        self.tab.find(selector).first.wait_for(state="attached", timeout=60_000)
        return self.look()

    def choices(self, name):
        """A selector for each thing that the tap of this name offers."""
        return [do(name, value) for value in self.offers(do(name)).evaluate_all(VALUES) if value]

    def dialogs(self):
        """Opens every dialog of the screen, and those that they lead to."""
        ways = [[way] for way in self.choices("dialog")]
        for *before, last in ways:
            self.skip(*before).tap(last)
            known = {way[-1] for way in ways}
            ways += [[*before, last, way] for way in self.choices("dialog") if way not in known]
            self.skip(".dialog .close")
        return self


def do(name, value=None):
    return f"[data-do={name}]" + ("" if value is None else f'[data-value="{value}"]')
