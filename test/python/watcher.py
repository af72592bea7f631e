"""Plays its last legal card, checks its observation against its view, and writes down those of each game."""

import json

import numpy as np

from go_boom import DECK
from go_boom.env import SECTIONS, action_mask, observe


def memory():
    return []


def choose(view, context):
    seats = [(view.seat + place) % view.players for place in range(view.players)]
    empty = [0] * (12 - view.players)
    expected = {
        "legal": [card in view.legal for card in DECK],
        "hand": [view.held_copies(card) for card in DECK],
        "unseen": [view.unseen_copies(card) for card in DECK],
        "led": [card == view.led_card for card in DECK],
        "would_top": [card in view.legal and view.would_top(card) for card in DECK],
        "hand_sizes": [view.hand_size_of(seat) / 10 for seat in seats] + empty,
        "totals": [view.total_of(seat) / view.rules.target for seat in seats] + empty,
        "winning": [seat == view.winning_seat for seat in seats] + empty,
        "suit_places": [view.places_for_suit(seat, suit) / 10 for seat in seats for suit in range(4)] + 4 * empty,
        "stock_size": [view.stock_size / 10],
        "seats_after": [view.seats_after / 10],
        "players": [view.players / 10],
        "rounds_left": [0],
    }
    observation = observe(view)
    for name, section in SECTIONS.items():
        assert np.allclose(observation[section], expected[name]), (name, observation[section], expected[name])
    context.memory.append(observation.tolist())
    return DECK[np.flatnonzero(action_mask(view))[-1]]


def on_game_end(game, context):
    with open("seen.jsonl", "a") as file:
        print(json.dumps(context.memory), file=file)
