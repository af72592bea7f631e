"""For strategies written in Python. It needs only the standard library; `go_boom.env` is for training."""

from ._cards import DECK, Card, follows_of, points_of, rank_of, strength_of, suit_of
from ._context import Context
from ._data import Event, GameEnd, GameStart, Params, PastRound, Play, RoundEnd, Rules
from ._view import View

__all__ = [
    "DECK",
    "Card",
    "Context",
    "Event",
    "GameEnd",
    "GameStart",
    "Params",
    "PastRound",
    "Play",
    "RoundEnd",
    "Rules",
    "View",
    "follows_of",
    "points_of",
    "rank_of",
    "strength_of",
    "suit_of",
]
