"""The app, for `panel serve mototeach/dashboard.py`."""

from bokeh.io import curdoc
from bokeh.models import CustomJS

from mototeach.core.host import host
from mototeach.hosts.cookies import learner_cookie
from mototeach.hosts.sessions import TITLE, stage_for_session
from mototeach.ui.stage import Page

stage = stage_for_session(host().folder())
stage.servable(title=TITLE, location=False)
if isinstance(stage.page, Page) and (learner := stage.page.viewer.learner):
    # Panel's own server lets an app set no header, so here a script must write the cookie.
    cookie = {"cookie": learner_cookie(learner.name)}
    curdoc().js_on_event("document_ready", CustomJS(args=cookie, code="document.cookie = cookie"))
