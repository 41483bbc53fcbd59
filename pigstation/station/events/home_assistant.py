"""The station's MQTT topics, and the messages by which Home Assistant discovers them."""

from importlib.metadata import version

from pigstation.station.state.events import EventName
from pigstation.station.state.game import Json

TEST_EVENT = "test"
_SENSORS: dict[str, Json] = {
    "player": {"name": "Current player", "icon": "mdi:account"},
    "turn_points": {"name": "Turn points", "icon": "mdi:pig", "unit_of_measurement": "points"},
    "leader": {"name": "Leader", "icon": "mdi:crown"},
}
"""By their keys in the state."""


class Topics:
    """`name` tells one station from another. It has only letters, digits, - and _."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.event, self.state, self.availability = (
            f"pigstation/{name}/{topic}" for topic in ("event", "state", "availability")
        )


def _template(key: str) -> str:
    """The state is empty once the station has stopped."""
    return f"{{{{ value_json.{key} if value_json is defined else None }}}}"


def discovery(topics: Topics) -> dict[str, Json]:
    """Each entity's description, by the topic on which it is to be retained."""
    device_id = f"pigstation_{topics.name}"
    entities: dict[tuple[str, str], Json] = {
        ("sensor", key): sensor | {"state_topic": topics.state, "value_template": _template(key)}
        for key, sensor in _SENSORS.items()
    }
    entities["event", "game"] = {
        "name": "Game",
        "state_topic": topics.event,
        "event_types": [*EventName, TEST_EVENT],
    }
    software = {"name": "Pigstation", "sw_version": version("pigstation")}
    shared = {
        "availability_topic": topics.availability,
        "device": software | {"identifiers": [device_id]},
        "origin": software,
    }
    return {
        f"homeassistant/{platform}/{device_id}_{key}/config": entity
        | shared
        | {"unique_id": f"{device_id}_{key}"}
        for (platform, key), entity in entities.items()
    }
