"""What the two environments share: a number of tables, and their results as arrays."""

from __future__ import annotations

import json
import math
import os
import warnings
from collections.abc import Sequence
from typing import Any, Literal, Union, get_args

import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import ArrayLike, NDArray

from .._cards import DECK
from ._observation import masks_of, observations_of
from ._server import (
    DEAL,
    IS_OVER,
    LOSS,
    MARGIN,
    RESET,
    SEAT,
    STEP,
    STEPS,
    TOTALS,
    WAS_ILLEGAL,
    WIN,
    GoBoomError,
    Server,
)
from ._text import position_text

Opponent = Union[str, "os.PathLike[str]"]
Opponents = Union[Opponent, Sequence[Opponent]]
Reward = Literal["outcome", "margin"]
OnIllegal = Literal["lose", "first-legal", "raise"]
RenderMode = Literal["ansi", None]

_LONGEST_TIMEOUT = 86_400
_STEPS_BETWEEN_TRIMS = 256
_ADVICE = 'Choose among the cards of info["action_mask"], or set on_illegal.'


class Tables:
    def __init__(
        self,
        count: int,
        opponents: Opponents,
        players: int,
        variant: str,
        reward: Reward,
        on_illegal: OnIllegal,
        move_timeout: float,
        render_mode: RenderMode,
    ) -> None:
        _check_choice("reward", reward, Reward)
        _check_choice("on_illegal", on_illegal, OnIllegal)
        _check_choice("render_mode", render_mode, RenderMode)
        listed = [opponents] if isinstance(opponents, (str, os.PathLike)) else opponents
        self._options = {
            "num_envs": count,
            "opponents": [os.fspath(opponent) for opponent in listed],
            "players": players,
            "variant": variant,
            "on_illegal": on_illegal,
            "move_timeout": _LONGEST_TIMEOUT if move_timeout == math.inf else move_timeout,
        }
        self._folder = os.getcwd()
        self._players = players
        self._reward = reward
        self._on_illegal = on_illegal
        self._has_games = False
        self._has_warned = False
        self._seeds: dict[int, str] = {}
        self._actions: list[bytes] = []
        """Of the last steps, as far back as the oldest game. With the seeds, they are what a copy is made from."""
        self._start()

    def reset(self, seeds: Sequence[int | None], random: np.random.Generator, mask: ArrayLike = True) -> None:
        """A table that has no seed goes on to its next game. One that never had a seed takes it from `random`."""
        if not (self._server.is_ready and self._server.close.alive):
            self.close()
            self._start()
        if not self._has_games:
            seeds, mask = [int(random.integers(2**63)) if seed is None else seed for seed in seeds], True
        resets = zip(seeds, np.broadcast_to(mask, len(seeds)))
        texts = [(None if seed is None else str(seed)) if is_reset else False for seed, is_reset in resets]
        self._server.request(RESET, json.dumps(texts).encode())
        self._seeds.update({index: text for index, text in enumerate(texts) if isinstance(text, str)})
        self._has_games = True

    def step(self, actions: NDArray[Any]) -> None:
        self._check_games()
        if actions.shape != self._server.rows.shape[:1]:
            raise ValueError(f"Give one action for each of {len(self._server.rows)} games, not {actions.shape}.")
        if actions.dtype.kind not in "iu" or actions.min() < 0 or actions.max() >= len(DECK):
            raise ValueError(f"An action is an index into go_boom.DECK, from 0 to {len(DECK) - 1}. Got {actions}.")
        if self._on_illegal == "raise":
            for game in np.flatnonzero(self.masks()[np.arange(len(actions)), actions] == 0):
                where = f" in game {game}" * (len(actions) > 1)
                raise ValueError(f"Action {actions[game]}, {DECK[actions[game]]}, is not legal{where}. {_ADVICE}")
        body = actions.astype(np.uint8).tobytes()
        self._server.request(STEP, body)
        self._actions.append(body)
        rows = self._server.rows
        if len(self._actions) % _STEPS_BETWEEN_TRIMS == 0:
            del self._actions[: len(self._actions) - int(rows[:, STEPS].max())]
        if self._on_illegal == "lose" and not self._has_warned and rows[:, WAS_ILLEGAL].any():
            self._has_warned = True
            warnings.warn(f"An illegal action has lost a game. {_ADVICE}", stacklevel=3)

    def texts(self) -> list[str]:
        self._check_games()
        infos = self.infos()
        columns = (self._server.raw, infos["seat"], infos["totals"], infos["opponents"], self.are_over())
        return [position_text(*game) for game in zip(*columns)]

    def __getstate__(self) -> dict[str, Any]:
        state = {name: value for name, value in vars(self).items() if name != "_server"}
        has_games = self._has_games and self._server.is_ready
        return {**state, "reply": (self._server.rows.copy(), self._server.raw.copy()) if has_games else None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Starts an engine of its own, and plays each game again up to where it stood."""
        reply = state.pop("reply")
        vars(self).update(state)
        self._start()
        if reply is None:
            return
        rows, raw = reply
        games = [
            {
                "seed": self._seeds[index],
                "deal": int(row[DEAL]),
                "actions": [step[index] for step in self._actions[len(self._actions) - int(row[STEPS]) :]],
            }
            for index, row in enumerate(rows)
        ]
        self._server.request(RESET, json.dumps(games).encode())
        if not (np.array_equal(rows, self._server.rows) and np.array_equal(raw, self._server.raw)):
            self.close()
            raise GoBoomError("The games cannot be copied: an opponent has changed, or does not repeat its games.")
        self._has_games = True

    def _start(self) -> None:
        self._server = Server(self._options, self._folder)
        # The learner's place in a line-up is -1.
        self._labels = np.array([*self._server.labels, None], object)
        self._has_games = False

    def _check_games(self) -> None:
        if not (self._has_games and self._server.is_ready):
            raise ResetNeeded("No game is under way. Call reset first.")

    def close(self) -> None:
        self._has_games = False
        self._server.close()

    def observations(self) -> NDArray[np.float32]:
        return observations_of(self._server.raw)

    def rewards(self) -> NDArray[np.float64]:
        rows = self._server.rows
        return rows[:, MARGIN].copy() if self._reward == "margin" else rows[:, WIN] - rows[:, LOSS]

    def are_over(self) -> NDArray[np.bool_]:
        return self._server.rows[:, IS_OVER].astype(np.bool_)

    def masks(self) -> NDArray[np.int8]:
        masks = masks_of(self._server.raw)
        # Any action will do there, and a policy's masked softmax stays finite.
        masks[self.are_over()] = 1
        return masks

    def infos(self) -> dict[str, NDArray[Any]]:
        rows = self._server.rows
        return {
            "action_mask": self.masks(),
            "illegal_action": rows[:, WAS_ILLEGAL].astype(np.bool_),
            "seat": rows[:, SEAT].astype(np.int64),
            "opponents": self._labels[rows[:, -self._players :].astype(np.intp)],
            "totals": rows[:, TOTALS : -self._players].astype(np.int64),
            "win": rows[:, WIN].copy(),
            "loss": rows[:, LOSS].copy(),
        }


def _check_choice(name: str, value: object, kind: object) -> None:
    if value not in get_args(kind):
        choices = " or ".join(f'"{choice}"' if choice else "None" for choice in get_args(kind))
        raise ValueError(f"{name} must be {choices}, not {value!r}.")
