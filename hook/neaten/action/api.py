"""The little of GitHub's REST API that suggestions need."""

import json
import time
import urllib.error
import urllib.request
from collections.abc import Iterator
from http.client import HTTPException
from typing import Any

PAGE_SIZE = 100
MOST_PAGES = 100
ATTEMPTS = 3
LONGEST_WAIT = 60  # seconds
BROKEN_REPLY = (OSError, ValueError, HTTPException)


class ApiError(Exception):
    def __init__(self, status: int, reason: str) -> None:
        super().__init__(f"HTTP {status}: {reason}" if status else reason)
        self.status = status


class Api:
    def __init__(self, url: str, token: str) -> None:
        self.url = url
        self.token = token

    def call(self, path: str, body: object = None) -> Any:
        return self._send(path, body)[0]

    def pages(self, path: str) -> Iterator[Any]:
        """Only the query of a `next` link is used: the token goes to no other host."""
        query = f"per_page={PAGE_SIZE}"
        for _ in range(MOST_PAGES):
            items, links = self._send(f"{path}?{query}", None)
            if not isinstance(items, list):
                raise ApiError(0, "the reply is not a list")
            yield from items
            following = [link for link in links.split(",") if 'rel="next"' in link]
            if not following:
                return
            query = following[0].partition(">")[0].partition("?")[2]

    def _send(self, path: str, body: object) -> tuple[Any, str]:
        headers = {
            "Accept": "application/vnd.github+json",
            "Content-Type": "application/json",
            "User-Agent": "neaten",
        }
        payload = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(self.url + path, payload, headers)
        request.add_unredirected_header("Authorization", f"Bearer {self.token}")
        attempt = 0
        while True:
            attempt += 1
            try:
                with urllib.request.urlopen(request, timeout=30) as response:
                    return json.load(response), response.headers.get("Link", "")
            except urllib.error.HTTPError as error:
                reason = _reason(error)
                wait = _rate_limit_wait(error, reason)
                if wait is None:
                    raise ApiError(error.code, reason) from None
                if wait > LONGEST_WAIT or attempt == ATTEMPTS:
                    raise ApiError(error.code, "rate limited") from None
                time.sleep(wait)
            except BROKEN_REPLY as error:
                raise ApiError(0, str(error)) from None


def _reason(error: urllib.error.HTTPError) -> str:
    """In GitHub's words, where it has any."""
    try:
        body = json.load(error)
        return "; ".join(map(str, [body["message"], *body.get("errors", [])]))
    except (*BROKEN_REPLY, LookupError, TypeError):
        return str(error.reason)


def _rate_limit_wait(error: urllib.error.HTTPError, reason: str) -> float | None:
    if error.code not in (403, 429):
        return None
    if error.headers.get("Retry-After", "").isdecimal():
        return int(error.headers["Retry-After"])
    if error.headers.get("X-RateLimit-Remaining") == "0":
        return max(int(error.headers.get("X-RateLimit-Reset", 0)) - time.time(), 0) + 1
    return LONGEST_WAIT if "secondary rate limit" in reason else None
