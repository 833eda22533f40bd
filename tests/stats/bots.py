def first(view, rng):
    """The greedy bot, but in Python as far as a simulation can tell."""
    return view.legal_moves[0]


def any_move(view, rng):
    return view.legal_moves[rng.getrandbits(32) * len(view.legal_moves) >> 32]


def lazy(view, rng):
    return view.legal_moves[-1]


def interrupted_after(moves):
    left = iter(range(moves))

    def bot(view, rng):
        if next(left, None) is None:
            raise KeyboardInterrupt
        return view.legal_moves[0]

    return bot
