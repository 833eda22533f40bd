"""Agents for the tests."""

import numpy as np


def first(observation):
    """In the hatred style this is greedy. It serves for one observation or for a batch."""
    return observation["action_mask"].argmax(axis=-1)


def at_random(observation, rng):
    mask = observation["action_mask"]
    return ((1 + rng.random(mask.shape)) * mask).argmax(axis=-1)


def never_ends_its_turn(observation, code):
    """Under ENDLESS it plays from the hand for ever, through one reshuffle after another."""
    from_hand = np.array([move.kind == "play" and move.source == "hand" for move in code.moves])
    return (observation["action_mask"] * (1 + from_hand)).argmax(axis=-1)
