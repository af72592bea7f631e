"""What the two environments share: a number of tables, and their results as arrays."""

from __future__ import annotations

import json
import os
from collections.abc import Sequence
from typing import Any, Literal, Union

import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import ArrayLike, NDArray

from .._cards import DECK
from ._observation import masks_of, observations_of
from ._server import IS_OVER, LOSS, MARGIN, RESET, SEAT, STEP, TOTALS, WAS_ILLEGAL, WIN, Server

Opponent = Union[str, "os.PathLike[str]"]
Opponents = Union[Opponent, Sequence[Opponent]]
Reward = Literal["outcome", "margin"]


class Tables:
    def __init__(
        self, count: int, opponents: Opponents, players: int, variant: str, reward: Reward, move_timeout: float
    ) -> None:
        if reward not in ("outcome", "margin"):
            raise ValueError(f'reward must be "outcome" or "margin", not {reward!r}.')
        listed = [opponents] if isinstance(opponents, (str, os.PathLike)) else opponents
        self._options = {
            "num_envs": count,
            "opponents": [os.fspath(opponent) for opponent in listed],
            "players": players,
            "variant": variant,
            "move_timeout": move_timeout,
        }
        self._reward = reward
        self._server = Server(self._options)
        self._has_games = False

    def reset(self, seeds: Sequence[int | None], random: np.random.Generator, mask: ArrayLike = True) -> None:
        """A table that has no seed goes on to its next game. One that never had a seed takes it from `random`."""
        if not (self._server.is_ready and self._server.close.alive):
            self.close()
            self._server = Server(self._options)
            self._has_games = False
        if not self._has_games:
            seeds, mask = [int(random.integers(2**63)) if seed is None else seed for seed in seeds], True
        resets = zip(seeds, np.broadcast_to(mask, len(seeds)))
        texts = [(None if seed is None else str(seed)) if is_reset else False for seed, is_reset in resets]
        self._server.request(RESET, json.dumps(texts).encode())
        self._has_games = True

    def step(self, actions: NDArray[Any]) -> None:
        if not (self._has_games and self._server.is_ready):
            raise ResetNeeded("No game is under way. Call reset first.")
        if actions.shape != self._server.rows.shape[:1]:
            raise ValueError(f"Give one action for each of {len(self._server.rows)} games, not {actions.shape}.")
        if actions.dtype.kind not in "iu" or actions.min() < 0 or actions.max() >= len(DECK):
            raise ValueError(f"An action is an index into go_boom.DECK, from 0 to {len(DECK) - 1}. Got {actions}.")
        self._server.request(STEP, actions.astype(np.uint8).tobytes())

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
            "totals": rows[:, TOTALS:].astype(np.int64),
            "win": rows[:, WIN].copy(),
            "loss": rows[:, LOSS].copy(),
        }
