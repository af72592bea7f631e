"""A position as text, for `render`."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from .._cards import DECK
from ._observation import SECTIONS


def position_text(
    raw: NDArray[np.uint8], learner: int, totals: Sequence[int], labels: Sequence[str | None], is_over: bool
) -> str:
    """Only what the learner may know. `raw` is its observation, in bytes."""

    def cards_in(section: str) -> str:
        return " ".join(card for card, copies in zip(DECK, raw[SECTIONS[section]]) for _ in range(copies))

    lines = []
    for seat, (label, total) in enumerate(zip(labels, totals)):
        place = (seat - int(learner)) % len(labels)
        cards = "" if is_over else f", cards {raw[SECTIONS['hand_sizes']][place]}"
        is_winning = raw[SECTIONS["winning"]][place]
        lines.append(f"Seat {seat}, {label or 'you'}: total {total}{cards}{', winning the trick' * int(is_winning)}")
    if is_over:
        return "\n".join([*lines, "The game is over.\n"])
    led = f"Led: {cards_in('led')}" if cards_in("led") else "You lead."
    stock = f"Stock: {raw[SECTIONS['stock_size']][0]}"
    return "\n".join([*lines, stock, led, f"Hand: {cards_in('hand')}", f"Legal: {cards_in('legal')}\n"])
