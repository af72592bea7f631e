"""Cards are text: a rank, then a suit, as in 10C, AS, QH and 2D."""

from __future__ import annotations

from typing import Literal, NoReturn

from ._data import Rules

Card = str
Follows = Literal["first", "second", "always", "never"]

_ACE = 14
_RANK_NAMES = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")

DECK: tuple[Card, ...] = tuple(rank + suit for suit in "CDHS" for rank in _RANK_NAMES)
"""The 52 different cards, in ascending order."""

_SUITS = {card: index // 13 for index, card in enumerate(DECK)}
_RANKS = {card: index % 13 + 2 for index, card in enumerate(DECK)}


def _refuse(card: object) -> NoReturn:
    raise ValueError(f"{card!r} is not a card. Write a rank, then a suit: 10C, AS, QH, 2D.")


def suit_of(card: Card) -> int:
    """0 to 3: clubs, diamonds, hearts, spades."""
    return _SUITS[card] if card in _SUITS else _refuse(card)


def rank_of(card: Card) -> int:
    """2 to 14. The ace is 14 under any rules."""
    return _RANKS.get(card) or _refuse(card)


def strength_of(card: Card, rules: Rules) -> int:
    """Its rank, but 1 for a low ace."""
    rank = rank_of(card)
    return 1 if rank == _ACE and rules.ace == "low" else rank


def points_of(card: Card, rules: Rules) -> int:
    """What the card costs when it is left in a hand."""
    rank = rank_of(card)
    if "overrides" in rules and card in rules["overrides"].get("points", ()):
        return int(rules["overrides"]["points"][card])
    if rank == _ACE:
        return rules.ace_points or (5 if rules.card_points == "five-ten" else 1)
    if rank < 10:
        return 5 if rules.card_points == "five-ten" else rank
    return rank if rules.card_points == "face" else 10


def follows_of(card: Card, lead: Card, rules: Rules) -> Follows:
    """A seat may play its `first` cards or, holding none, its `second` ones; and its `always` cards beside either."""
    is_of_suit = suit_of(card) == suit_of(lead)
    for group in rules.get("overrides", {}).get("follows", ()):
        if card in group["cards"] and lead in group["leads"]:
            own: Follows = group["cards"][card]
            return own
    if is_of_suit:
        return "first"
    if rank_of(card) != rank_of(lead):
        return "never"
    return "second" if rules.follow == "suit-first" else "first"
