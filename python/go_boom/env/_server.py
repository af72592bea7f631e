"""The Node process that plays an environment's games. src/env/env-job.ts has the other side."""

from __future__ import annotations

import contextlib
import fcntl
import json
import os
import selectors
import shutil
import struct
import subprocess
import sys
import tempfile
import weakref
from io import FileIO
from typing import NoReturn

import numpy as np

from .._data import Json
from ._locate import PACKAGE_VARIABLE, find_server
from ._observation import LENGTH

_PROTOCOL = 2
CLOSE, RESET, STEP = range(3)
IS_OVER, WAS_ILLEGAL, MARGIN, WIN, LOSS, STEPS, SEAT, DEAL, TOTALS = range(9)
_PIPE_BYTES = 2**20


class GoBoomError(RuntimeError):
    """An opponent was at fault, or the engine could not be run."""


class Server:
    """`rows` and `raw` show its last reply, with one line for each table."""

    def __init__(self, options: Json, folder: str) -> None:
        """The opponents' paths start from `folder`."""
        self.labels: list[str] = []
        self.is_ready = False
        """False after a failure, or a request that was interrupted."""
        self._process = _start(folder)
        self._pipes: list[FileIO] = []
        self.close = weakref.finalize(self, _end, self._process, self._pipes, os.getpid())
        try:
            self._connect(options)
        except BaseException:
            self.close()
            raise
        tables, columns = options["num_envs"], TOTALS + 2 * options["players"]
        self._reply = memoryview(bytearray(tables * (8 * columns + LENGTH)))
        self.rows = np.frombuffer(self._reply, np.float64, tables * columns).reshape(tables, columns)
        self.raw = np.frombuffer(self._reply, np.uint8, offset=self.rows.nbytes).reshape(tables, LENGTH)
        self._receive()

    def request(self, kind: int, body: bytes) -> None:
        self.is_ready = False
        unsent = struct.pack("II", kind, len(body)) + body
        with contextlib.suppress(BrokenPipeError):
            while unsent:
                unsent = unsent[self._pipes[0].write(unsent) :]
        self._receive()

    def _connect(self, options: Json) -> None:
        """The games are played by a thread of a further process, which only pipes with names can reach."""
        process = self._process
        assert process.stdin and process.stdout
        with tempfile.TemporaryDirectory(prefix="go-boom-") as folder, contextlib.ExitStack() as held:
            paths = {name: os.path.join(folder, name) for name in ("requests", "replies")}
            for path in paths.values():
                os.mkfifo(path)
            # While both ends of each are held, nobody's `open` waits.
            _, replies = (held.enter_context(FileIO(path, "r+")) for path in paths.values())
            with contextlib.suppress(AttributeError, OSError):
                fcntl.fcntl(replies, fcntl.F_SETPIPE_SZ, _PIPE_BYTES)  # Only Linux has it, and it may refuse.
            line = json.dumps(
                {**options, **paths, "protocol": _PROTOCOL}, allow_nan=False, default=lambda number: number.item()
            )
            process.stdin.write(f"{line}\n".encode())
            process.stdin.flush()
            first = process.stdout.readline()
            self.labels = json.loads(first or "{}").get("labels") or self._fail(first)
            with selectors.DefaultSelector() as selector:
                for stream in (replies, process.stdout):
                    selector.register(stream, selectors.EVENT_READ)
                if any(key.fileobj is process.stdout for key, _ in selector.select()):
                    self._fail()
            self._pipes += [FileIO(paths["requests"], "w"), FileIO(paths["replies"], "r")]

    def _receive(self) -> None:
        unfilled = self._reply
        while unfilled:
            unfilled = unfilled[self._pipes[1].readinto(unfilled) or self._fail() :]
        self.is_ready = True

    def _fail(self, line: bytes = b"") -> NoReturn:
        assert self._process.stdout
        failure = json.loads(line or self._process.stdout.read() or "{}")
        self.close()
        if failure.get("isBadInput"):
            raise ValueError(failure["error"])
        raise GoBoomError(failure.get("error", f"The engine's process ended with status {self._process.returncode}."))


def _start(folder: str) -> subprocess.Popen[bytes]:
    node, script = shutil.which("node"), find_server()
    if node is None:
        raise GoBoomError(
            "The environments play on go-boom's engine, which needs Node.js. There is no node on the PATH."
        )
    if script is None:
        raise GoBoomError(
            f"Cannot find the npm package go-boom, built. Install it, or set {PACKAGE_VARIABLE} to its folder."
        )
    # A Python opponent gets the packages that its caller has.
    env = {"GO_BOOM_PYTHON": sys.executable, **os.environ}
    # In a session of its own, so that Ctrl-C is Python's to handle. It ends when its input closes.
    return subprocess.Popen(
        [os.path.abspath(node), script.absolute()],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        cwd=folder,
        env=env,
        start_new_session=True,
    )


def _end(process: subprocess.Popen[bytes], pipes: list[FileIO], owner: int) -> None:
    if os.getpid() != owner:
        return
    if pipes:
        # A forked process may hold the pipes too, so that closing them would not be enough.
        with contextlib.suppress(BrokenPipeError):
            pipes[0].write(struct.pack("II", CLOSE, 0))
    else:
        process.terminate()
    for pipe in pipes:
        pipe.close()
    # The opponents' teardowns come first, each within its time limit.
    process.wait()
    process.communicate()
