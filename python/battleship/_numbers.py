"""Checks on the numbers that callers give."""

import operator
import random

_SEEDS = 1 << 64


def within(name: str, number: int, least: int, most: int) -> int:
    number = operator.index(number)
    if not least <= number <= most:
        raise ValueError(f"{name} must be from {least:,} to {most:,}, not {number}")
    return number


def as_seed(seed: int | None) -> int:
    """Any integer will do. With none, the seed is a new one that is small enough for JSON."""
    return random.SystemRandom().getrandbits(53) if seed is None else operator.index(seed) % _SEEDS
