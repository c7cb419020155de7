"""The cookie by which a browser comes back to its progress and its seat."""

from tornado.httputil import HTTPHeaders, HTTPServerRequest
from tornado.web import OutputTransform

from mototeach.ui.app import LEARNER_COOKIE, learner_from

_LONGEST_LIFE = 400 * 24 * 3600
"""Browsers cut a longer one short."""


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
