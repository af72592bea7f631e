"""What a bot did wrong, as the answer that tells go-boom."""

from __future__ import annotations

import os
import sys
import traceback
from collections.abc import Iterable
from types import FrameType

from ._data import Json


class NoStrategyError(Exception):
    """The file loads, but is no strategy."""


def fault_of(error: BaseException, bot_path: str) -> Json:
    place = place_in(reversed(list(traceback.walk_tb(error.__traceback__))), bot_path)
    if isinstance(error, NoStrategyError):
        return {"error": str(error), "kind": "load"}
    if isinstance(error, SystemExit):
        return {"error": f"called sys.exit({'' if error.code is None else repr(error.code)})", "kind": "ended", **place}
    text = str(error)
    if isinstance(error, SyntaxError) and error.filename and _is_own(error.filename, bot_path):
        text, place = error.msg, {"file": error.filename, "line": error.lineno}
    if isinstance(error, ModuleNotFoundError):
        text += f". Install it for {sys.executable}, or name another Python in GO_BOOM_PYTHON."
    return {"error": type(error).__name__ + (text and f": {text}"), **place}


def place_in(stack: Iterable[tuple[FrameType, int]], bot_path: str) -> Json:
    """The first place in `stack` that is the bot's own code."""
    places = ({"file": frame.f_code.co_filename, "line": line} for frame, line in stack)
    return next((place for place in places if _is_own(str(place["file"]), bot_path)), {})


def _is_own(file: str, bot_path: str) -> bool:
    folder = os.path.join(os.path.dirname(bot_path), "")
    # The bot's folder may also hold a virtual environment, or go-boom itself.
    return file == bot_path or (file.startswith(folder) and not is_library(file))


def is_library(file: str) -> bool:
    folders = (os.path.dirname(os.__file__), os.path.dirname(os.path.dirname(__file__)))
    return "site-packages" in file or "dist-packages" in file or file.startswith(tuple(one + os.sep for one in folders))
