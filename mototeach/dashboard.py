"""The app, for `panel serve mototeach/dashboard.py`."""

from mototeach.ui.app import TITLE, page_for_session

page_for_session().servable(title=TITLE, location=False)
