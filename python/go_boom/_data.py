"""The plain data that a strategy is handed."""

from __future__ import annotations

import re
from functools import cache
from typing import TYPE_CHECKING, Any, Literal, NoReturn

Json = dict[str, Any]


class Fields(dict[str, Any]):
    """A dict whose items are also its attributes."""

    def __init__(self, *items: Any, **named: Any) -> None:
        super().__init__(*items, **named)
        self.__dict__ = self

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (dict(self),)


class SharedList(list[Any]):
    """A list that other readers are handed too. Its copies are plain lists."""

    def _refuse(self, *_arguments: Any, **_named: Any) -> NoReturn:
        raise TypeError("A past round cannot be changed. Copy the list first.")

    append = extend = insert = remove = pop = clear = sort = reverse = _refuse
    __setitem__ = __delitem__ = __iadd__ = __imul__ = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)


class Params(Fields):
    """The values of a strategy's parameters, under the names that it declared."""

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...


class Rules(Fields):
    decks: int
    hand_size: int
    follow: Literal["suit-first", "suit-or-rank"]
    ace: Literal["high", "low"]
    max_draws: int | Literal["unlimited"]
    scoring: Literal["penalty", "collect"]
    card_points: Literal["standard", "five-ten", "face"]
    ace_points: int | None
    draw: Literal["until-playable", "one"]
    first_lead: Literal["player", "stock"]
    leader: Literal["rotate", "winner", "card"]
    target: int
    rounds: int | None
    goal: Literal["not-lose", "win"]
    reshuffles: int
    boom_bonus: int


class Play(Fields):
    seat: int
    card: str


class Event(Fields):
    type: Literal["lead", "follow", "turn-up", "draw", "pass", "reshuffle"]
    seat: int
    card: str | None
    """None for a pass, for a reshuffle, and for another seat's draw."""


class PastRound(Fields):
    history: list[Event]
    winner: int
    points: list[int]
    hands_left: list[list[str]]


class RoundEnd(PastRound):
    seat: int
    totals: list[int]


class GameStart(Fields):
    params: Params
    seat: int
    rules: Rules


class GameEnd(Fields):
    seat: int
    totals: list[int]
    win: float
    loss: float


@cache
def _snake_case(name: str) -> str:
    return re.sub("[A-Z]", lambda capital: f"_{capital[0].lower()}", name)


def fields_of(data: Json) -> Json:
    """The members of one of go-boom's messages or objects, under Python's names."""
    return {_snake_case(name): value for name, value in data.items() if name not in ("type", "table")}


def events_of(history: list[Json]) -> list[Event]:
    return [Event(event, card=event.get("card")) for event in history]


def round_fields_of(data: Json) -> Json:
    return {**fields_of(data), "history": events_of(data["history"])}


def shared_round_of(data: Json) -> PastRound:
    past = PastRound(round_fields_of(data))
    past.history, past.points = SharedList(past.history), SharedList(past.points)
    past.hands_left = SharedList(map(SharedList, past.hands_left))
    return past
