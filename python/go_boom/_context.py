from __future__ import annotations

import math
import operator
from collections.abc import Callable
from functools import cached_property
from random import Random
from typing import Any

from ._data import Json, Params


class Context:
    """What a seat has for one game."""

    memory: Any = None
    """What `memory` returned for this seat and game."""

    def __init__(self, params: Params, shared: Any, seed: int, add_record: Callable[[Json], None]) -> None:
        self.params = params
        self.shared = shared
        """What `setup` returned."""
        self._seed = seed
        self._add_record = add_record

    @cached_property
    def rng(self) -> Random:
        """This seat's own stream. Play that takes its chance from here alone is repeatable."""
        return Random(self._seed)

    def record(self, name: str, value: float, by: int | str | None = None) -> None:
        """Adds a number or a truth value to a statistic of the strategy's own. `by` splits it."""
        if not isinstance(name, str):
            raise TypeError(f"record takes a name first, not {name!r}.")
        if not math.isfinite(value):
            raise ValueError(f"record takes a finite number, not {value!r}.")
        # NumPy has truth values of its own.
        is_truth = type(value).__name__ in ("bool", "bool_")
        record: Json = {"name": name, "value": bool(value) if is_truth else float(value)}
        if by is not None:
            record["by"] = by if isinstance(by, str) else operator.index(by)
        self._add_record(record)
