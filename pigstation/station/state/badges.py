"""Each player's badge: an icon with its own colour, by which a child can follow the game."""

from collections.abc import Collection, Mapping, Sequence
from enum import StrEnum

from pigstation.languages.text import gettext


class Badge(StrEnum):
    """In the order in which they are given out. There is one for each seat at a full table."""

    HEART = "heart"
    FISH = "fish"
    TREE = "tree"
    STAR = "star"
    MOON = "moon"
    CAT = "cat"
    BOAT = "boat"
    FLOWER = "flower"
    APPLE = "apple"
    HOUSE = "house"
    CLOUD = "cloud"
    ROCKET = "rocket"


def check_badges(chosen: Collection[Badge]) -> None:
    if len(set(chosen)) < len(chosen):
        raise ValueError(gettext("Two players cannot have the same badge"))


def assign_badges(names: Sequence[str], chosen: Mapping[str, str]) -> list[Badge]:
    """By seat. A player gets the badge that they chose if it is free, or else the first spare one.

    >>> [badge.value for badge in assign_badges(["Ann", "Bo", "Cy"], {"Bo": "heart"})]
    ['fish', 'heart', 'tree']
    """
    owners: dict[Badge, str] = {}
    for name in names:
        if chosen.get(name) in list(Badge):
            owners.setdefault(Badge(chosen[name]), name)
    taken = {name: badge for badge, name in owners.items()}
    spare = (badge for badge in Badge if badge not in owners)
    return [taken.get(name) or next(spare, Badge.HEART) for name in names]
