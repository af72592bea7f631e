from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Discrete
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from .._cards import DECK
from ._observation import observation_space
from ._tables import OnIllegal, Opponents, RenderMode, Reward, Tables

Observation = NDArray[np.float32]
Info = dict[str, Any]


class GoBoomEnv(gymnasium.Env[Observation, Any]):
    """An episode is a game, a step is a choice between two or more legal cards, and an action is an index into DECK."""

    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        opponents: Opponents = "greedy-shed",
        players: int = 4,
        variant: str = "standard",
        *,
        reward: Reward = "outcome",
        on_illegal: OnIllegal = "lose",
        move_timeout: float = 30,
        render_mode: RenderMode = None,
    ) -> None:
        self._tables = Tables(1, opponents, players, variant, reward, on_illegal, move_timeout, render_mode)
        self.render_mode = render_mode
        self._is_over = False
        self.observation_space = observation_space()
        self.action_space = Discrete(len(DECK))

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observation, Info]:
        super().reset(seed=seed)
        self._tables.reset([seed], self.np_random)
        self._is_over = False
        return self._tables.observations()[0], self._info()

    def step(self, action: int | np.integer[Any]) -> tuple[Observation, float, bool, bool, Info]:
        if self._is_over:
            raise ResetNeeded("The game is over. Call reset for the next.")
        tables = self._tables
        tables.step(np.reshape(action, -1))
        self._is_over = bool(tables.are_over()[0])
        return tables.observations()[0], float(tables.rewards()[0]), self._is_over, False, self._info()

    def action_masks(self) -> NDArray[np.bool_]:
        """`info["action_mask"]`, under the name that sb3-contrib looks for."""
        return np.array(self._tables.masks()[0], np.bool_)

    def render(self) -> Any:
        return self._tables.texts()[0] if self.render_mode else None

    def close(self) -> None:
        self._tables.close()

    def _info(self) -> Info:
        info = {key: values[0] if values.ndim > 1 else values.item() for key, values in self._tables.infos().items()}
        return {**info, "opponents": tuple(info["opponents"])}


class GoBoomVectorEnv(VectorEnv[Observation, Any, NDArray[Any]]):
    """Many games of GoBoomEnv in one process. The step after a game's end ignores its action and starts the next."""

    metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP, **GoBoomEnv.metadata}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int,
        opponents: Opponents = "greedy-shed",
        players: int = 4,
        variant: str = "standard",
        *,
        reward: Reward = "outcome",
        on_illegal: OnIllegal = "lose",
        move_timeout: float = 30,
        render_mode: RenderMode = None,
    ) -> None:
        self._tables = Tables(num_envs, opponents, players, variant, reward, on_illegal, move_timeout, render_mode)
        self.render_mode = render_mode
        self.num_envs = num_envs
        self.single_observation_space = observation_space()
        self.single_action_space = Discrete(len(DECK))
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """One seed gives game `i` the seed `seed + i`. `options["reset_mask"]` resets only some of the games."""
        if isinstance(seed, (int, np.integer)):
            super().reset(seed=int(seed))
            seed = range(seed, seed + self.num_envs)
        seeds = [None] * self.num_envs if seed is None else seed
        if len(seeds) != self.num_envs:
            raise ValueError(f"Give one seed, or one for each of {self.num_envs} games, not {len(seeds)}.")
        mask = np.asarray((options or {}).get("reset_mask", [True] * self.num_envs))
        if mask.dtype != np.bool_ or mask.shape != (self.num_envs,):
            raise ValueError(f"reset_mask must have a boolean for each of {self.num_envs} games. Got {mask!r}.")
        # It may start an engine, which the next `close` must end.
        self.closed = False
        self._tables.reset(seeds, self.np_random, mask)
        return self._tables.observations(), self._info()

    def step(self, actions: ArrayLike) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], Info]:
        tables = self._tables
        tables.step(np.asarray(actions))
        truncated = np.zeros(self.num_envs, np.bool_)
        return tables.observations(), tables.rewards(), tables.are_over(), truncated, self._info()

    def render(self) -> Any:
        return tuple(self._tables.texts()) if self.render_mode else None

    def close_extras(self, **kwargs: Any) -> None:
        # Gymnasium also calls this for one whose __init__ failed.
        if hasattr(self, "_tables"):
            self._tables.close()

    def _info(self) -> Info:
        infos = self._tables.infos()
        # Gymnasium's way to say that every game has the key.
        everywhere = np.ones((len(infos), self.num_envs), np.bool_)
        return {**infos, **{f"_{key}": row for key, row in zip(infos, everywhere)}}
