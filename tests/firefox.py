"""Driving Firefox as it is shipped, over WebDriver BiDi. Playwright needs a build of its own."""

import json
import subprocess
import time
from contextlib import closing, contextmanager

import websocket

ENTER = "\ue007"


class Tab:
    def __init__(self, connection):
        self._connection = connection
        self._send("session.new", capabilities={})
        self._context = self._send("browsingContext.create", type="tab")["context"]
        self._send(
            "browsingContext.setViewport",
            context=self._context,
            viewport={"width": 1400, "height": 900},
        )

    def _send(self, method, **params):
        self._connection.send(json.dumps({"id": 1, "method": method, "params": params}))
        return json.loads(self._connection.recv()).get("result", {})

    def open(self, url):
        self._send("browsingContext.navigate", context=self._context, url=url, wait="complete")

    def wait_until(self, expression):
        for _ in range(600):
            target = {"context": self._context}
            answer = self._send(
                "script.evaluate", expression=expression, target=target, awaitPromise=False
            )
            if answer.get("result", {}).get("value") is True:
                return
            time.sleep(0.1)
        raise AssertionError(f"{expression}: {answer}")

    def type_into(self, selector, text):
        self.wait_until(
            f"document.readyState == 'complete' && !document.querySelector({selector!r}).focus()"
        )
        keys = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        actions = [{"type": "key", "id": "keyboard", "actions": keys}]
        self._send("input.performActions", context=self._context, actions=actions)


@contextmanager
def firefox(program, profile):
    command = [program, "--headless", "--profile", profile, "--remote-debugging-port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as running:
        try:
            address = next(line for line in running.stderr if "ws://" in line).split()[-1]
            opened = websocket.create_connection(f"{address}/session", 120, suppress_origin=True)
            with closing(opened):
                yield Tab(opened)
        finally:
            running.terminate()
