"""The app: what a link opens."""

import re
import secrets
from collections.abc import Mapping
from pathlib import Path

import panel as pn

from mototeach.core.dice import fresh_seed
from mototeach.core.errors import BadInput, MotoTeachError
from mototeach.core.host import host
from mototeach.games.cards import CardPlay
from mototeach.games.home_made import deck_for, track_for
from mototeach.games.library import Library, library_in
from mototeach.games.play import AnyPlay
from mototeach.games.race import RacePlay
from mototeach.hosts.compat import close_quietly, send_without_delay
from mototeach.hosts.shell import put_in_shell
from mototeach.learn.progress import Progress
from mototeach.store.database import Database
from mototeach.ui.activities import open_activity
from mototeach.ui.home.screen import HomeScreen
from mototeach.ui.lessons.menu import stored_course
from mototeach.ui.play.games import screen_type
from mototeach.ui.stage.page import Page, Screen
from mototeach.ui.stage.settings import Settings

TITLE = "MotoTeach"
LEARNER_COOKIE = "mototeach_learner"


def begin_session() -> dict[str, str]:
    """Readies the present request to Panel's server for a page, and gives its query."""
    send_without_delay()
    close_quietly()
    arguments = pn.state.session_args.items()
    query = {name: values[-1].decode(errors="replace").strip() for name, values in arguments}
    if pn.state.curdoc:
        put_in_shell(pn.state.curdoc, query.get("lang", ""))
    return query


def page_for_session(folder: Path | None = None) -> Page:
    query, document = begin_session(), pn.state.curdoc
    context = document.session_context if document else None
    address = getattr(getattr(context, "request", None), "remote_ip", None)
    headers = {name.lower(): str(value) for name, value in pn.state.headers.items()}
    return open_link(
        query,
        folder or host().folder(),
        is_local=address in ("127.0.0.1", "::1"),
        languages=headers.get("accept-language", ""),
        learner=pn.state.cookies.get(LEARNER_COOKIE, ""),
    )


def open_link(
    query: Mapping[str, str],
    folder: Path,
    *,
    is_local: bool = True,
    languages: str = "",
    learner: str = "",
) -> Page:
    """A game's id is its only lock, so saved games are listed on this computer alone."""
    page = Page(home=HomeScreen, links=follow)
    page.browser_languages, page.is_local = languages, is_local
    take_settings(page, query)
    try:
        page.library = library_in(folder)
        page.learner = Progress(page.library.database, learner_from(learner))
        screen = follow(page, query)
    except MotoTeachError as error:
        page.notice, screen = error, HomeScreen(page)
    page.go_to(screen)
    return page


def learner_from(cookie: str) -> str:
    """The browser's own id, or a fresh one if it brought none of ours."""
    return cookie if re.fullmatch("[0-9a-f]{32}", cookie) else secrets.token_hex(16)


def take_settings(page: Page, query: Mapping[str, str]) -> None:
    for name in Settings.model_fields.keys() & query.keys():
        try:
            page.settings = page.settings.changed(name, query[name].lower())
        except BadInput as error:
            page.notice = error


def follow(page: Page, link: Mapping[str, str]) -> Screen:
    assert page.library is not None
    screen = _linked_screen(page, page.library, link) or HomeScreen(page, link)
    if sitting_id := link.get("in_lesson"):
        stored_course(page, sitting_id).stay_in_sight()
    return screen


def _linked_screen(page: Page, library: Library, query: Mapping[str, str]) -> Screen | None:
    if game_id := query.get("game"):
        game = library.get(game_id)
        return screen_type(game)(page, game, game_id).resume(query)
    activity = query.get("activity", "race" if "track" in query else "").lower()
    if not activity:
        return None
    players = (query.get("players") or "human,planner").lower().replace(",", " ").split()
    if activity == "race":
        game = _linked_race(library.database, query, players)
    elif activity == "cards":
        # A link's seed is ignored, because whoever knew it would know every hand.
        deck = deck_for(library.database, query.get("deck", ""))
        game = CardPlay.new(players=players, deck=deck.copies)
    else:
        return open_activity(page, activity, query)
    return screen_type(game).stored(page, game)


def _linked_race(database: Database, query: Mapping[str, str], players: list[str]) -> AnyPlay:
    track = track_for(database, query.get("track") or "first-lap")
    seed = query.get("seed") or fresh_seed()
    return RacePlay.new(track=str(track), players=players, seed=seed)
