"""Sets and reads the cookie by which a browser comes back to its progress and its seat."""

import re
import secrets

from tornado.httputil import HTTPHeaders, HTTPServerRequest
from tornado.web import OutputTransform

LEARNER_COOKIE = "mototeach_learner"

_LONGEST_LIFE = 400 * 24 * 3600
"""Browsers cut a longer one short."""


def learner_from(cookie: str) -> str:
    """Gives the id in a browser's cookie, or a fresh one if it brought none of ours."""
    return cookie if re.fullmatch("[0-9a-f]{32}", cookie) else secrets.token_hex(16)


def learner_cookie(name: str) -> str:
    return f"{LEARNER_COOKIE}={name}; Max-Age={_LONGEST_LIFE}; Path=/; SameSite=Lax"


class RememberLearner(OutputTransform):
    """Sets or renews the cookie with every page. Safari keeps one from a script for only a week."""

    def __init__(self, request: HTTPServerRequest) -> None:
        self._name = ""
        if request.path == "/":
            brought = request.cookies.get(LEARNER_COOKIE)
            self._name = learner_from(brought.value if brought else "")
            # The page is made after this, and so for the same learner.
            request.cookies[LEARNER_COOKIE] = self._name  # type: ignore[assignment]

    def transform_first_chunk(
        self, status_code: int, headers: HTTPHeaders, chunk: bytes, finishing: bool
    ) -> tuple[int, HTTPHeaders, bytes]:
        if self._name and status_code == 200:
            headers.add("Set-Cookie", learner_cookie(self._name) + "; HttpOnly")
        return status_code, headers, chunk
