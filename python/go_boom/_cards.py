"""Cards are text: a rank, then a suit, as in 10C, AS, QH and 2D."""

from __future__ import annotations

from typing import NoReturn

from ._data import Rules

Card = str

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
    """The card's place in a trick: its rank, but 1 for a low ace."""
    rank = rank_of(card)
    return 1 if rank == _ACE and rules.ace == "low" else rank


def points_of(card: Card, rules: Rules) -> int:
    """What the card costs when it is left in a hand."""
    rank = rank_of(card)
    if rank == _ACE:
        return rules.ace_points or (5 if rules.card_points == "five-ten" else 1)
    if rank < 10:
        return 5 if rules.card_points == "five-ten" else rank
    return rank if rules.card_points == "face" else 10
