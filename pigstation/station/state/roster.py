"""The people who play here. A game keeps the names that were typed, and the roster says whose."""

import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from pigstation.station.state.badges import Badge


def name_key(name: str) -> str:
    r"""The same for each way of typing one name. Accents count, but case and spacing do not.

    >>> name_key(" ZOE\u0308 ") == name_key("zoë") != name_key("Zoe")
    True
    """
    visible = "".join(letter for letter in name if unicodedata.category(letter) != "Cf")
    folded = unicodedata.normalize("NFKD", visible).casefold()
    return " ".join(unicodedata.normalize("NFKC", folded).split())


@dataclass(frozen=True)
class Person:
    """Someone on the roster."""

    name: str
    """As they chose to spell it."""
    badge: Badge
    hidden: bool = False
    former_names: tuple[str, ...] = ()
    merged: tuple["Person", ...] = ()
    """Those who turned out to be this person, kept whole so that each merge can be undone."""
    decision: int = 0
    """Numbers the host's latest edit of them. Edits are counted, as the clock cannot be trusted."""
    awaits_a_game: bool = False
    """They came from a backup that had to leave their only game out, and stay without one."""

    @property
    def keys(self) -> set[str]:
        own = set(map(name_key, (self.name, *self.former_names)))
        return own.union(*(each.keys for each in self.merged))

    @property
    def has_other_names(self) -> bool:
        return bool(self.former_names or self.merged)

    def keeping(self, keys: set[str]) -> "Person":
        """Without any other name of theirs that is not one of `keys`."""
        former = tuple(name for name in self.former_names if name_key(name) in keys)
        merged = tuple(each.keeping(keys) for each in self.merged if each.keys & keys)
        return replace(self, former_names=former, merged=merged)


@dataclass(frozen=True)
class Roster:
    """It never changes, so any thread may read it. No two people have a key in common."""

    people: tuple[Person, ...] = ()

    @cached_property
    def _by_key(self) -> dict[str, Person]:
        return {key: person for person in self.people for key in person.keys}

    def find(self, name: str) -> Person | None:
        return self._by_key.get(name_key(name))

    def known_as(self, name: str) -> str:
        return person.name if (person := self.find(name)) else name

    def identity(self, name: str) -> str:
        """Equal for any two names of one person, whether or not they are on the roster."""
        return name_key(self.known_as(name))

    def are_same(self, first: str, second: str) -> bool:
        return self.identity(first) == self.identity(second)

    def replacing(self, old: Iterable[Person], *new: Person) -> "Roster":
        gone = set(old)
        return Roster((*(each for each in self.people if each not in gone), *new))

    def with_names(self, names: Collection[str], badges: Mapping[str, Badge] = {}) -> "Roster":
        """Adds anyone who is new, with their badge from `badges` or else the least used one."""
        new: dict[str, Person] = {}
        used = Counter(person.badge for person in self.people)
        for name in names:
            if (key := name_key(name)) not in self._by_key and key not in new:
                new[key] = Person(name, badges.get(name) or min(Badge, key=used.__getitem__))
                used[new[key].badge] += 1
        back = [each for each in self.among(names).people if each.awaits_a_game]
        seated = (replace(each, awaits_a_game=False) for each in back)
        return self.replacing(back, *seated, *new.values()) if new or back else self

    def among(self, names: Iterable[str]) -> "Roster":
        """Only the people who have one of these names."""
        keys = set(map(name_key, names))
        return Roster(tuple(person for person in self.people if person.keys & keys))

    def keeping(self, names: Collection[str]) -> "Roster":
        """Drops each person who has none of these names, and each other name that is not one."""
        keys = set(map(name_key, names))
        people = tuple(
            person.keeping(keys)
            for person in self.people
            if person.keys & keys or person.awaits_a_game
        )
        return self if people == self.people else Roster(people)

    def decided_since(self, before: "Roster") -> "Roster":
        """Marks whoever differs from `before` as the host's newest decision."""
        number = 1 + max((person.decision for person in before.people), default=0)
        edited = [person for person in self.people if person not in before.people]
        return self.replacing(edited, *(replace(person, decision=number) for person in edited))

    def adopting(self, other: "Roster") -> "Roster":
        """Takes people from a backup's roster, where that has the newer decision about them."""
        roster = self
        for person in other.people:
            ours = {each for key in person.keys if (each := roster._by_key.get(key))}
            if not ours or _is_newer(person, ours):
                parts = (part for each in ours for part in each.merged)
                strays = [part for part in parts if part.keys.isdisjoint(other._by_key)]
                roster = roster.replacing(ours, person, *strays)
        return roster

    def current_names(self, names: Sequence[str]) -> dict[str, str]:
        """For a new game: each name as typed, unless a host has since renamed or merged it."""
        people = [self.find(name) for name in names]
        return {
            name: person.name
            if person and person.has_other_names and people.count(person) == 1
            else name
            for name, person in zip(names, people, strict=True)
        }

    def after_seating(self, worn: Mapping[str, Badge]) -> "Roster":
        """These players are at the table. Newcomers join, and each keeps the badge that they wear.

        Someone who only gave way to another owner of their badge still has it next time.
        """
        roster = self.with_names(worn, worn)
        owners = {name: person for name in worn if (person := roster.find(name))}
        in_use = {badge for name, badge in worn.items() if owners[name].badge is badge}
        for name, person in owners.items():
            badge = person.badge if person.badge in in_use else worn[name]
            if person in roster.people and (person.hidden or badge is not person.badge):
                roster = roster.replacing([person], replace(person, badge=badge, hidden=False))
        return roster


def _is_newer(theirs: Person, ours: set[Person]) -> bool:
    if theirs.decision != (newest := max(each.decision for each in ours)):
        return theirs.decision > newest
    # With nothing else to go by, each rename or merge has added a name.
    has_more_names = all(each.keys < theirs.keys for each in ours)
    return has_more_names and not any(each.hidden for each in ours)
