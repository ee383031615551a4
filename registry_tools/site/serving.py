"""Serving a built site as a host of static pages does: with its own page for a missing one."""

from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from registry_tools.support.errors import RegtoolError


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, *arguments: Any, not_found: Path, **options: Any) -> None:
        self._not_found = not_found
        super().__init__(*arguments, **options)

    def send_error(self, code: int, message: str | None = None, explain: str | None = None) -> None:
        if code == HTTPStatus.NOT_FOUND:
            self.error_message_format = self._not_found.read_text("utf-8").replace("%", "%%")
        super().send_error(code, message, explain)


def local_server(folder: Path, port: int, not_found: Path) -> ThreadingHTTPServer:
    handler = partial(_Handler, directory=str(folder), not_found=not_found)
    try:
        return ThreadingHTTPServer(("127.0.0.1", port), handler)
    except OSError as error:
        raise RegtoolError(
            f"Cannot serve on port {port}: {error.strerror}. Try another --port."
        ) from error
