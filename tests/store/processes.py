"""Real `ledger` processes. They are forked, which spares each one loading its libraries."""

import os
import signal
import sys
import tempfile
import traceback

import pytest

from ledger.cli.root import cli

needs_fork = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork()")


class Process:
    def __init__(self, db, *arguments, prepare=lambda: None):
        self._output = tempfile.TemporaryFile("w+", buffering=1)  # noqa: SIM115
        # Held back until the child is ready, or a signal would unwind its copy of the test run.
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        self.pid = os.fork()
        if self.pid:
            signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])
            return
        code = 130
        try:
            sys.stdout = sys.stderr = self._output
            prepare()
            signal.signal(signal.SIGINT, signal.default_int_handler)
            signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])
            cli(["--db", str(db), *map(str, arguments)])
        except SystemExit as stop:
            code = stop.code
        except Exception:
            traceback.print_exc()
        finally:
            os._exit(code)

    def so_far(self):
        return os.pread(self._output.fileno(), 1_000_000, 0).decode()

    def finish(self):
        """The exit code and everything printed."""
        status = os.waitpid(self.pid, 0)[1]
        with self._output:
            return os.waitstatus_to_exitcode(status), self.so_far()
