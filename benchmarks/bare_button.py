"""The peer for a tap: the least that Panel can do, a button that changes its own label."""

import panel as pn

button = pn.widgets.Button(label="0")
button.on_click(lambda event: button.param.update(label=str(button.clicks)))
button.servable()
