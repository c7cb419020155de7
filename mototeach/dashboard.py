"""The app, for `panel serve mototeach/dashboard.py`."""

from bokeh.io import curdoc
from bokeh.models import CustomJS

from mototeach.hosts.cookies import learner_cookie
from mototeach.ui.app import TITLE, page_for_session

page = page_for_session()
page.servable(title=TITLE, location=False)
if page.learner:
    # Panel's own server lets an app set no header, so here a script must write the cookie.
    cookie = {"cookie": learner_cookie(page.learner.name)}
    curdoc().js_on_event("document_ready", CustomJS(args=cookie, code="document.cookie = cookie"))
