"""Gymnasium environments for one learning seat. This part of the package needs gymnasium and numpy."""

import gymnasium

from ._envs import GoBoomEnv, GoBoomVectorEnv
from ._observation import SECTIONS, action_mask, observe
from ._server import GoBoomError

__all__ = ["SECTIONS", "GoBoomEnv", "GoBoomError", "GoBoomVectorEnv", "action_mask", "observe"]

gymnasium.register("GoBoom-v0", "go_boom.env:GoBoomEnv", vector_entry_point="go_boom.env:GoBoomVectorEnv")
