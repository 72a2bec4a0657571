"""`ledger serve` as a process of its own, on loopback."""

import re
import subprocess
import sys


class Server:
    def __init__(self, db, *options):
        self._command = [sys.executable, "-m", "ledger", "--db", db, "serve", *options]
        self.port = 0

    def start(self):
        """After a stop, on the same port."""
        command = [*self._command, "--port", str(self.port)]
        self._process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        said = ""
        while (line := self._process.stdout.readline()) and "Ctrl-C" not in line:
            said += line
        self.link = re.search(r"http\S+", said)[0]
        self.port = int(re.search(r"127\.0\.0\.1:(\d+)", said)[1])
        self.address = f"http://127.0.0.1:{self.port}"
        return self

    def stop(self, *_):
        self._process.kill()
        self._process.communicate()

    __enter__, __exit__ = start, stop
