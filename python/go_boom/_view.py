from __future__ import annotations

from collections.abc import Callable
from copy import deepcopy
from typing import Any

from ._cards import Card, rank_of, suit_of
from ._data import Event, Json, PastRound, Play, Rules, events_of, shared_round_of

_IN_JSON = "seat players rules round legal hand trick handSizes totals stockSize unseen history pastRounds"
_WORKED_OUT = "ledCard winningSeat seatsAfter wouldTop cannotBe features observation"


class Members(dict[str, Any]):
    """What go-boom has sent of a view. It is asked for the rest, so that a bot pays only for what it reads."""

    def __init__(self, ask: Callable[[str], Any]) -> None:
        self._ask = ask

    def __missing__(self, name: str) -> Any:
        self[name] = value = self._ask(name)
        return value


class View:
    """What the player to move knows. Every list is made afresh when it is read, and is the reader's to change.

    A view always shows the player to move. `copy.copy(view)` gives one that stays as it is.
    """

    rules: Rules

    def __init__(self, members: Json, rules: Rules) -> None:
        self._members = members
        self.rules = rules

    def _number(self, name: str) -> int:
        number: int = self._members[name]
        return number

    @property
    def seat(self) -> int:
        return self._number("seat")

    @property
    def players(self) -> int:
        return self._number("players")

    @property
    def round(self) -> int:
        """Counts from 0."""
        return self._number("round")

    @property
    def stock_size(self) -> int:
        return self._number("stockSize")

    @property
    def legal(self) -> list[Card]:
        """The cards that may be played, in ascending order, without repeats."""
        return list(self._members["legal"])

    @property
    def hand(self) -> list[Card]:
        """In ascending order, with repeats."""
        return list(self._members["hand"])

    @property
    def trick(self) -> list[Play]:
        """The cards of this trick, the lead first. Empty when leading."""
        return [Play(play) for play in self._members["trick"]]

    @property
    def history(self) -> list[Event]:
        """This round's events. Other players' draws have no card."""
        return events_of(self._members["history"])

    @property
    def past_rounds(self) -> list[PastRound]:
        """This game's finished rounds, as this seat saw them. The list is new, but the rounds are shared."""
        if "pastRounds" in self._members:
            return [shared_round_of(past) for past in self._members["pastRounds"]]
        return list(self._members["newRounds"])

    @property
    def hand_sizes(self) -> list[int]:
        return list(self._members["handSizes"])

    @property
    def totals(self) -> list[int]:
        return list(self._members["totals"])

    @property
    def unseen(self) -> list[Card]:
        """The cards in the other hands and the stock, in ascending order, with repeats."""
        return list(self._members["unseen"])

    @property
    def led_card(self) -> Card | None:
        """This trick's first card; None when leading."""
        card: Card | None = self._members["ledCard"]
        return card

    @property
    def winning_seat(self) -> int | None:
        """The seat that takes this trick if no higher card comes; None when leading."""
        seat: int | None = self._members["winningSeat"]
        return seat

    @property
    def seats_after(self) -> int:
        """How many seats have their turn in this trick after this one."""
        return self._number("seatsAfter")

    @property
    def features(self) -> list[dict[str, float]]:
        """For each legal card: what a policy sees of it."""
        return [dict(features) for features in self._members["features"]]

    @property
    def legal_count(self) -> int:
        return len(self._members["legal"])

    def legal_at(self, index: int) -> Card:
        return self.legal[index]

    def hand_size_of(self, seat: int) -> int:
        return self.hand_sizes[seat]

    def total_of(self, seat: int) -> int:
        return self.totals[seat]

    def would_top(self, card: Card) -> bool:
        """Whether `card`, played now, would be the highest in the trick so far."""
        return card in self._members["wouldTop"]

    def held_ranks(self, suit: int) -> int:
        """The ranks of `suit` in this seat's hand: bit `rank` is set for each."""
        return _ranks_in(self.hand, suit)

    def held_copies(self, card: Card) -> int:
        return self.hand.count(card)

    def unseen_ranks(self, suit: int) -> int:
        """The ranks of `suit` among the unseen cards: bit `rank` is set for each."""
        return _ranks_in(self.unseen, suit)

    def unseen_copies(self, card: Card) -> int:
        return self.unseen.count(card)

    def cannot_be(self, seat: int) -> list[list[Card]]:
        """For each card that `seat` holds, oldest first: the cards that its draws, passes and plays rule out."""
        return [list(cards) for cards in self._members["cannotBe"][seat]]

    def places_for_suit(self, seat: int, suit: int) -> int:
        """How many of the cards that `seat` holds could be of `suit`."""
        return sum(sum(suit_of(card) == suit for card in cards) < 13 for cards in self.cannot_be(seat))

    def places_for_card(self, seat: int, card: Card) -> int:
        """How many of them could be `card`."""
        return sum(card not in cards for cards in self.cannot_be(seat))

    def to_json(self) -> Json:
        """What `view.toJSON()` gives in JavaScript, with its names."""
        return deepcopy({name: self._members[name] for name in _IN_JSON.split()})

    def __reduce__(self) -> tuple[Any, ...]:
        return View, ({**self.to_json(), **{name: self._members[name] for name in _WORKED_OUT.split()}}, self.rules)

    def __repr__(self) -> str:
        return f"View({self.to_json()})"


def _ranks_in(cards: list[Card], suit: int) -> int:
    return sum({1 << rank_of(card) for card in cards if suit_of(card) == suit})
