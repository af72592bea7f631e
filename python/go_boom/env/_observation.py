"""The observation vector. The engine writes it as bytes, for the environments and for a bot's view alike."""

from __future__ import annotations

from itertools import accumulate

import numpy as np
from gymnasium.spaces import Box
from numpy.typing import NDArray

from .._view import View

# For each section: its length, what its bytes are divided by, and the highest byte.
_LAYOUT = {
    "legal": (52, 1, 1),
    "hand": (52, 1, 2),
    "unseen": (52, 1, 2),
    "led": (52, 1, 1),
    "would_top": (52, 1, 1),
    "hand_sizes": (12, 10, 104),
    "totals": (12, 100, 255),
    "winning": (12, 1, 1),
    "suit_places": (48, 10, 104),
    "stock_size": (1, 10, 104),
    "seats_after": (1, 10, 11),
    "players": (1, 10, 12),
    "rounds_left": (1, 10, 255),
}
_LENGTHS, _DIVISORS, _HIGHEST = zip(*_LAYOUT.values())
_FACTORS = np.repeat(1 / np.array(_DIVISORS), _LENGTHS).astype(np.float32)

LENGTH: int = sum(_LENGTHS)
SECTIONS: dict[str, slice] = {
    name: slice(end - length, end) for name, length, end in zip(_LAYOUT, _LENGTHS, accumulate(_LENGTHS))
}
"""Where each part of an observation is."""


def observations_of(raw: NDArray[np.uint8]) -> NDArray[np.float32]:
    observations = raw.astype(np.float32)
    observations *= _FACTORS
    return observations


def masks_of(raw: NDArray[np.uint8]) -> NDArray[np.int8]:
    return raw[..., SECTIONS["legal"]].astype(np.int8)


def observation_space() -> Box:
    return Box(np.zeros(LENGTH, np.float32), observations_of(np.repeat(_HIGHEST, _LENGTHS)))


def observe(view: View) -> NDArray[np.float32]:
    """The observation that an environment would give a learner in this seat."""
    return observations_of(_raw(view))


def action_mask(view: View) -> NDArray[np.int8]:
    """For each card of DECK: 1 if it is legal."""
    return masks_of(_raw(view))


def _raw(view: View) -> NDArray[np.uint8]:
    return np.frombuffer(bytes(view._members["observation"]), np.uint8)
