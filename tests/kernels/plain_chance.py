"""The kernels' rounding and seeded draws in plain Python, so that ties can be compared exactly."""

import hashlib
import math

MASK = 2**64 - 1


def millionths(value):
    return math.floor(value * 1_000_000 + 0.5001)


def name_hash(name, seed):
    digest = hashlib.blake2b(f"{seed}:{name}".encode(), digest_size=8).digest()
    return int.from_bytes(digest, "little")


def draw(key, number):
    """The output of SplitMix64 after `number` steps from the state `key`."""
    bits = (key + number * 0x9E3779B97F4A7C15) & MASK
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 & MASK
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB & MASK
    return bits ^ bits >> 31


def draw_below(key, number, limit):
    return (draw(key, number) >> 1) % limit


def draw_share(key, number):
    return (draw(key, number) >> 11) / 2**53
