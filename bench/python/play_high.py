from go_boom import Card, View, rank_of


def choose(view: View) -> Card:
    return max(view.legal, key=rank_of)
