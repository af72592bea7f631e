"""A .py file as a strategy."""

from __future__ import annotations

import codecs
import difflib
import inspect
import math
import os
import sys
from collections.abc import Callable
from importlib.machinery import EXTENSION_SUFFIXES
from types import FunctionType, ModuleType
from typing import Any

from ._data import Json
from ._faults import NoStrategyError, is_library

Function = Callable[..., Any]

FUNCTIONS = {
    "setup": "setup",
    "gameStart": "memory",
    "choose": "choose",
    "rate": "rate",
    "roundEnd": "on_round_end",
    "gameEnd": "on_game_end",
    "teardown": "teardown",
}
"""By the type of the message that calls it."""

_HOOKS = {name.replace("_", ""): name for name in ("on_round_end", "on_game_end", "teardown")}


def load(path: str) -> ModuleType:
    """Runs the file as `python FILE` would, but not under the name __main__.

    A process may serve one instance of a bot after another. They share libraries, but none of the bot's own modules.
    """
    _forget_modules(path)
    sys.argv = [path]
    sys.path.insert(0, os.path.dirname(path))
    module = ModuleType(_stem(path) if _stem(path) not in sys.modules else "go_boom_bot")
    module.__file__ = path
    sys.modules[module.__name__] = module
    with open(path, "rb") as file:
        source = file.read()
    is_utf16 = source.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    exec(compile(source.decode("utf-16") if is_utf16 else source, path, "exec", dont_inherit=True), vars(module))
    return module


def functions_of(module: ModuleType) -> dict[str, Function]:
    """Those that the bot has, by the type of their message."""
    members = vars(module)
    if "choose" not in members:
        slips = difflib.get_close_matches("choose", members, 1, 0.8)
        fix = f'Rename "{slips[0]}" to "choose".' if slips else "Add def choose(view, context): return view.legal[0]"
        raise NoStrategyError(f"It has no choose function. {fix}")
    for slip, member in members.items():
        name = _HOOKS.get(slip.lower().replace("_", ""))
        if name and name not in members and isinstance(member, FunctionType) and not slip.startswith("_"):
            raise NoStrategyError(f'Rename "{slip}" to "{name}", or it is never called.')
    return {kind: _checked(name, members[name]) for kind, name in FUNCTIONS.items() if name in members}


def declaration_of(module: ModuleType) -> Json:
    """go-boom checks it, as it does that of any strategy."""
    members = vars(module)
    summary = (module.__doc__ or "").strip().partition("\n")[0]
    declaration = {"name": members.get("name", _stem(str(module.__file__))), "params": members.get("params", {})}
    description = members.get("description", summary)
    return {**_without_infinity(declaration), **({"description": description} if description else {})}


def _forget_modules(bot_path: str) -> None:
    """Whole packages, but not those with compiled parts, which cannot be loaded twice."""
    modules = {name: module for name, module in sys.modules.items() if isinstance(module, ModuleType)}
    files = [(name.partition(".")[0], str(vars(module).get("__file__"))) for name, module in modules.items()]
    own = {top for top, file in files if file == bot_path or (os.path.isfile(file) and not is_library(file))}
    compiled = {top for top, file in files if file.endswith(tuple(EXTENSION_SUFFIXES))}
    own -= {*compiled, "__main__"}
    for name in modules:
        if name.partition(".")[0] in own:
            del sys.modules[name]


def _stem(path: str) -> str:
    return os.path.splitext(os.path.basename(path))[0]


def _without_infinity(data: Json) -> Json:
    """JSON has no infinity, and a missing bound means the same."""
    finite = {key: value for key, value in data.items() if not (isinstance(value, float) and math.isinf(value))}
    return {key: _without_infinity(value) if isinstance(value, dict) else value for key, value in finite.items()}


def _checked(name: str, function: object) -> Function:
    """As in JavaScript, a function may leave out the last of its arguments."""
    if not callable(function):
        raise NoStrategyError(
            f"{name} must be a function, not {type(function).__name__}. Rename it if it is not meant as one."
        )
    if inspect.iscoroutinefunction(function):
        raise NoStrategyError(f"{name} cannot be async.")
    try:
        signature = inspect.signature(function, follow_wrapped=False)
    except ValueError:  # Some built-ins have none.
        return function
    kinds = [parameter.kind for parameter in signature.parameters.values()]
    count = sum(kind <= inspect.Parameter.POSITIONAL_OR_KEYWORD for kind in kinds)
    if count >= 2 or inspect.Parameter.VAR_POSITIONAL in kinds:
        return function
    return lambda *arguments: function(*arguments[:count])
