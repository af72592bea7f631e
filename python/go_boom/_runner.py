"""Speaks the protocol of docs/reference/programs.md for a bot."""

from __future__ import annotations

import json
import os
import signal
import sys
import traceback
from types import FrameType
from typing import Any

from . import _bot
from ._cards import DECK
from ._context import Context
from ._data import (
    GameEnd,
    GameStart,
    Json,
    Params,
    PastRound,
    RoundEnd,
    Rules,
    fields_of,
    round_fields_of,
    shared_round_of,
)
from ._faults import fault_of, place_in
from ._view import Members, View

_CARD_LINES = {card: b'{"card":"%s"}\n' % card.encode() for card in DECK}
_decode = json.JSONDecoder().raw_decode


class Runner:
    def __init__(self, path: str) -> None:
        self._path = path
        # The protocol moves out of the way of `print` and `input`, and of libraries that use the descriptors.
        self._input = open(os.dup(0), encoding="utf-8")  # noqa: SIM115
        self._output = open(os.dup(1), "wb")  # noqa: SIM115
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        self._functions: dict[str, _bot.Function] = {}
        self._specs: Json = {}
        self._params = Params()
        self._shared: Any = None
        self._contexts: dict[tuple[int, int], Context] = {}
        """By table and seat."""
        self._past_rounds: dict[tuple[int, int], list[PastRound]] = {}
        self._records: list[Json] = []
        self._recorded_groups: set[tuple[str, Any]] = set()
        self._members = Members(self._ask)
        self._view = View(self._members, Rules())
        self._rules_sent: Json = {}

    def serve(self) -> None:
        for line in self._input:
            message = _decode(line)[0]
            kind = message["type"]
            try:
                answer = self._choose(message) if kind == "choose" else self._handle(kind, message)
            except BaseException as error:
                answer = fault_of(error, self._path)
                # A game starts with its first message, so go-boom takes this for a part of that call.
                answer["error"] += " (in memory)" * (kind == "gameStart")
            self._members.clear()
            if isinstance(answer, bytes):
                self._write(answer)
            elif answer is not None:
                self._send({**answer, "records": self._records})
                self._records.clear()

    def report_place(self, _signal: int, frame: FrameType | None) -> None:
        """For when its time is up."""
        self._send({"error": "timeout", **place_in(traceback.walk_stack(frame), self._path)})
        os._exit(1)

    def _add_record(self, record: Json) -> None:
        """Only a new name or group can pass a limit, so only then is the line looked up."""
        group = (record["name"], record.get("by"))
        if group not in self._recorded_groups:
            self._recorded_groups.add(group)
            record.update(place_in(traceback.walk_stack(sys._getframe()), self._path))
        self._records.append(record)

    def _show(self, message: Json) -> None:
        self._members.update(message)
        if "newRounds" in message:
            # Each is sent once, and the view gets them all.
            rounds = self._members["newRounds"] = self._past_rounds.setdefault(_place_of(self._members), [])
            rounds[message["newRounds"]["from"] :] = map(shared_round_of, message["newRounds"]["rounds"])

    def _choose(self, message: Json) -> Json | bytes:
        self._show(message)
        card = self._functions["choose"](self._view, self._contexts[_place_of(message)])
        if not isinstance(card, str):
            return {"card": repr(card)}
        return (not self._records and _CARD_LINES.get(card)) or {"card": card}

    def _handle(self, kind: str, message: Json) -> Json | None:
        if kind == "hello":
            return self._load()
        function = self._functions.get(kind)
        if kind == "setup":
            self._params = self._params_of(message["params"])
        if kind == "gameStart":
            self._start_game(message)
        if function is None:
            return None
        if kind == "setup":
            self._shared = function(self._params)
        elif kind == "teardown":
            function(self._shared)
        else:
            return self._call_for_seat(kind, function, message)
        return {}

    def _call_for_seat(self, kind: str, function: _bot.Function, message: Json) -> Json:
        seat = message["seat"]
        context = self._contexts[_place_of(message)]
        if kind == "gameStart":
            context.memory = function(GameStart(params=self._params, seat=seat, rules=self._view.rules))
        elif kind == "roundEnd":
            function(RoundEnd(round_fields_of(message)), context)
        elif kind == "gameEnd":
            function(GameEnd(fields_of(message)), context)
        else:
            self._show(message)
            ratings = [float(rating) for rating in function(self._view, context)]
            # JSON has no infinity.
            return {"ratings": [min(max(rating, -sys.float_info.max), sys.float_info.max) for rating in ratings]}
        return {}

    def _load(self) -> Json:
        self._recorded_groups.clear()
        module = _bot.load(self._path)
        self._functions = _bot.functions_of(module)
        declaration = _bot.declaration_of(module)
        self._specs = declaration["params"]
        ignores = [kind for kind in ("roundEnd", "gameEnd") if kind not in self._functions]
        return {**declaration, "view": [], "answers": list(self._functions), "ignores": ignores}

    def _params_of(self, values: Json) -> Params:
        """JSON does not tell 1.0 from 1."""
        is_float = {name: isinstance(spec["default"], float) for name, spec in self._specs.items()}
        return Params({name: float(value) if is_float[name] else value for name, value in values.items()})

    def _start_game(self, message: Json) -> None:
        if message["rules"] != self._rules_sent:
            self._rules_sent = message["rules"]
            self._view.rules = Rules(fields_of(self._rules_sent))
        self._contexts[_place_of(message)] = Context(self._params, self._shared, message["seed"], self._add_record)

    def _ask(self, name: str) -> Any:
        if not self._members:
            raise RuntimeError("A view can be read only in choose and rate. To keep one, use copy.copy(view).")
        self._send({"ask": name})
        self._show(json.loads(self._input.readline()))
        return self._members[name]

    def _send(self, answer: Json) -> None:
        self._write(json.dumps(answer, default=_plain).encode() + b"\n")

    def _write(self, line: bytes) -> None:
        self._output.write(line)
        self._output.flush()


def _place_of(message: Json) -> tuple[int, int]:
    return message.get("table", 0), message["seat"]


def _plain(value: Any) -> Any:
    """For numpy's numbers. go-boom says what is wrong with anything else."""
    return value.tolist() if hasattr(value, "tolist") else None


def serve(path: str) -> None:
    runner = Runner(path)
    signal.signal(signal.SIGUSR2, runner.report_place)
    # go-boom ends the bot. A signal that is sent to all of the command's processes must not pass for a fault.
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda *_: None)
    runner.serve()
