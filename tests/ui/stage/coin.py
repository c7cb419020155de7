"""An activity in one file, outside the package."""

from markupsafe import Markup

from mototeach.ui.stage import Activity, Scene, Screen, action, number_in

HTML = Markup("""<main class="home coin"><h2 data-say>{tosses} tosses</h2>
<button class="button main" data-do="toss">Toss</button></main>""")


class CoinScreen(Screen):
    def __init__(self, page, link):
        super().__init__(page)
        self.tosses = number_in(link.get("tosses", ""), range(1000)) or 0

    @property
    def address(self):
        return {"activity": "coin", "tosses": str(self.tosses)}

    def scene(self):
        return Scene(HTML.format(tosses=self.tosses), styles=".coin h2 { color: teal; }")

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
