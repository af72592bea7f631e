"""Prints all that it is handed. mirror.mjs prints the same from JavaScript."""

import copy
import json

from go_boom import DECK

params = {"lean": {"default": 1.0, "max": float("inf")}, "mood": {"default": "calm"}}


def say(*values):
    print(json.dumps(values))


def setup(params):
    assert isinstance(params.lean, float)
    return params["mood"]


def memory(start):
    return [start.seat, start.rules.hand_size, start.params.lean]


def choose(shown, context):
    view = copy.copy(shown)
    seats, suits, cards = range(view.players), range(4), DECK[::5]
    say(view.to_json(), context.memory, context.shared, view.features)
    say(view.seat, view.round, view.legal, view.hand, view.trick, view.hand_sizes, view.totals, view.stock_size)
    say(view.unseen, view.history, [past.hands_left for past in view.past_rounds], view.legal_count, view.legal_at(1))
    say(view.led_card, view.winning_seat, view.seats_after, view.hand_size_of(1), view.total_of(1))
    say([[view.would_top(card), view.held_copies(card), view.unseen_copies(card)] for card in cards])
    say([[view.held_ranks(suit), view.unseen_ranks(suit), view.places_for_suit(1, suit)] for suit in suits])
    say([view.cannot_be(seat) for seat in seats], [view.places_for_card(0, card) for card in cards])
    context.memory.append(len(view.hand))
    context.record("hand", len(view.hand), view.round)
    return view.legal[-1]


def on_round_end(round, context):
    say(round.seat, round.totals, round.history, round.winner, round.points, round.hands_left)
    context.record("went out", round.winner == round.seat, context.params.mood)


def on_game_end(game, context):
    say(game, context.memory)


def teardown(shared):
    say("teardown", shared)
