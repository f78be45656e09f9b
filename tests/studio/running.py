"""`abdsl studio` in a process of its own."""

import json
import os
import signal
import subprocess
import sys
import time
from http.client import HTTPConnection
from urllib.parse import urlsplit


class Running:
    def __init__(self, folder, *arguments):
        self.folder, self.arguments = folder, arguments
        self.start()

    def start(self):
        self.process = subprocess.Popen(
            [sys.executable, "-m", "abdsl_cli", "studio", "--no-browser", *self.arguments],
            cwd=self.folder,
            env=os.environ | {"XDG_STATE_HOME": str(self.folder / ".state")},
            stdout=subprocess.PIPE,
            text=True,
        )
        self.address = self.process.stdout.readline().strip()
        self.parts = urlsplit(self.address)
        assert self.parts.hostname == "127.0.0.1"

    def stop(self, how=signal.SIGINT):
        self.process.send_signal(how)
        self.process.stdout.close()
        return self.process.wait(60)

    def fetch(self, path, body=None, headers=()):
        connection = HTTPConnection(self.parts.netloc, timeout=120)
        connection.request("GET" if body is None else "POST", path, body, dict(headers))
        with connection.getresponse() as response:
            content = response.read()
        connection.close()
        return response.status, content

    def ask(self, request, **body):
        return json.loads(self.fetch(f"{self.parts.path}api/{request}", json.dumps(body))[1])


def until(found):
    deadline = time.monotonic() + 120
    while not (result := found()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return result
