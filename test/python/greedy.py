"""A copy of greedy-shed."""

from go_boom import points_of, strength_of, suit_of


def choose(view):
    rules = view.rules
    return max(view.legal, key=lambda card: (points_of(card, rules), strength_of(card, rules), suit_of(card)))
