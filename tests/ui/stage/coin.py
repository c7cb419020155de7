"""An activity in one file, outside the package."""

from markupsafe import Markup

from mototeach.ui.stage import Activity, Scene, Screen, Snapshot, action, number_in

HTML = Markup("""<main class="home coin"><h2 data-say>{tosses} tosses</h2>
<button class="button main" data-do="toss">Toss</button></main>""")


class CoinSnapshot(Snapshot):
    asks = "How often did you toss?"

    def thumbnail(self, *, is_large):
        return Markup('<p class="coins">{}</p>').format("●" * int(self.given[0]))


class CoinScreen(Screen):
    def __init__(self, page, link):
        super().__init__(page)
        self.tosses = number_in(link.get("tosses", ""), range(1000)) or 0

    @property
    def address(self):
        return {"activity": "coin", "tosses": str(self.tosses)}

    def scene(self):
        return Scene(HTML.format(tosses=self.tosses), styles=".coin h2 { color: teal; }")

    def snapshot(self):
        return CoinSnapshot(given=(str(self.tosses),))

    @action
    def on_toss(self):
        self.tosses += 1


COIN = Activity(
    name="coin",
    open=CoinScreen,
    options=("tosses",),
    title="Coins",
    icon="star",
    blurb="Heads or tails",
    sends={"lab": lambda: [{"tosses": "10"}]},
)
