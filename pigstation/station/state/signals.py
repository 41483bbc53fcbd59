"""What the lights and the buzzer say, so that a game can be played with no tablet."""

from enum import Enum, StrEnum, unique


class Light(StrEnum):
    """The station's three lights."""

    GREEN = "green"
    YELLOW = "yellow"
    RED = "red"


_FANFARE = 0.1, 0.06, 0.1, 0.06, 0.1, 0.06, 0.3, 0.1, 0.1, 0.06, 0.6


@unique
class Signal(Enum):
    """Lights that flash in time with a beep. There are so few that a child can learn them.

    Each has its lights, and the seconds for which they are on, off, on and so on.
    """

    COUNTED = (Light.GREEN,), (0.12,)
    BANKED = (Light.GREEN,), (0.08, 0.08, 0.3)
    BUST = (Light.RED,), (0.8,)
    WON = tuple(Light), _FANFARE
    NOT_COUNTED = (Light.YELLOW,), (0.07,) * 7
    """Not yet, at least. If the light stays on, there is a question."""
    DONE = (Light.GREEN,), (0.5,)
    """This one is silent, as it is for a press that is no throw and no hold."""

    def __init__(self, lights: tuple[Light, ...], rhythm: tuple[float, ...]) -> None:
        self.lights, self.rhythm = lights, rhythm

    @property
    def has_beep(self) -> bool:
        return self is not Signal.DONE

    def is_on(self, seconds: float) -> bool | None:
        """Whether it is on this long after it began, or None once it is over."""
        for beat, length in enumerate(self.rhythm):
            if (seconds := seconds - length) < 0:
                return beat % 2 == 0
        return None
