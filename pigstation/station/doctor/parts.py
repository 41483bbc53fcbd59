"""Checks what is plugged in: the camera, the buttons and lights, and where events go."""

from collections.abc import Iterable

from pigstation.languages.text import gettext, joined
from pigstation.station.cameras.base import NO_CAMERA, Camera
from pigstation.station.cameras.phone import PhoneCamera
from pigstation.station.cameras.pi import PiCamera
from pigstation.station.cameras.stream import StreamCamera
from pigstation.station.cameras.worker import TOO_SLOW, CameraWorker
from pigstation.station.doctor.finding import Finding, Status
from pigstation.station.events.outbox import NotReached, Outbox
from pigstation.station.gpio.panel import Panel, board_name
from pigstation.station.requests import Button
from pigstation.station.state.game import Json
from pigstation.vision.recognition.advice import framing_advice, light_advice

_USE_A_PHONE = gettext(
    "Use a phone as the camera, or plug in a webcam. Choose it under Menu, Camera."
)
_RESEAT = gettext(
    "Switch the Pi off, and reseat the ribbon cable at both ends. Or choose a "
    "phone or a webcam under Menu, Camera."
)
_RECONNECT = gettext("Check that it is switched on and on this network, or choose another camera.")
_PARTS = {
    "roll": (gettext("ROLL button"), gettext("Press the ROLL button.")),
    "hold": (gettext("HOLD button"), gettext("Press the HOLD button.")),
    "undo": (gettext("Undo button"), gettext("Press the Undo button.")),
    "green": (gettext("Green light"), gettext("Is only the green light on?")),
    "yellow": (gettext("Yellow light"), gettext("Is only the yellow light on?")),
    "red": (gettext("Red light"), gettext("Is only the red light on?")),
    "buzzer": (gettext("Buzzer"), gettext("Is the buzzer sounding?")),
}
"""Each part's name, and what to ask of the person who is trying it."""


def _remedy(device: Camera) -> str:
    if isinstance(device, PhoneCamera | StreamCamera):
        return _RECONNECT
    return _RESEAT if isinstance(device, PiCamera) or board_name() else _USE_A_PHONE


def camera(camera_worker: CameraWorker) -> Finding:
    device, (status, fault), landing = (
        camera_worker.camera,
        camera_worker.status(),
        camera_worker.last_landing,
    )
    if device is NO_CAMERA:
        return Finding(
            gettext("Camera"),
            Status.MISSING,
            gettext("No camera is in use: you are scoring by hand."),
        )
    if device.is_virtual:
        return Finding(
            gettext("Camera"), Status.MISSING, gettext("No real camera is in use."), _remedy(device)
        )
    if status != "ready" or not landing:
        return Finding(
            gettext("Camera"),
            Status.FAULT,
            fault or gettext("It has sent no picture yet."),
            _remedy(device),
        )
    height, width = landing.picture.shape[:2]
    camera, size, pigs = device.label, f"{width}x{height}", len(landing.reading.pigs)
    found = gettext(
        "{camera}, watching {size} pixels. Pigs: {pigs}.", camera=camera, size=size, pigs=pigs
    )
    if rate := device.frames_a_second:
        found = joined(found, gettext("Frames a second: {rate}.", rate=round(rate)))
    too_slow = [TOO_SLOW.message] * (camera_worker.advice() is TOO_SLOW)
    advice = joined(*too_slow, *framing_advice(landing.picture, landing.reading))
    return Finding(gettext("Camera"), Status.WARNING if advice else Status.OK, found, advice)


def focus_and_light(camera_worker: CameraWorker) -> list[Finding]:
    landing, status = camera_worker.last_landing, camera_worker.status()[0]
    if not landing or status != "ready" or camera_worker.camera.is_virtual:
        found = gettext("Not checked, because there is no real picture.")
        return [
            Finding(name, Status.MISSING, found) for name in (gettext("Focus"), gettext("Light"))
        ]
    pigs, faults = landing.reading.pigs, light_advice(landing.picture, landing.reading)
    if not pigs and not landing.reading.smudged:
        again = gettext("Put both pigs on the mat, and check again.")
        focus = Finding(
            gettext("Focus"),
            Status.MISSING,
            gettext("No pig is in view to check the focus."),
            again,
        )
    elif landing.reading.is_blurred:
        advice = gettext("Wipe the lens, then focus on the set-up page, or by turning the lens.")
        focus = Finding(gettext("Focus"), Status.WARNING, gettext("The pigs are blurred."), advice)
    else:
        focus = Finding(gettext("Focus"), Status.OK, gettext("The pigs are sharp enough."))
    level = gettext(
        "The picture's average brightness is {level} of 255.",
        level=round(landing.picture[::8, ::8].mean()),
    )
    status = Status.WARNING if faults else Status.OK
    return [focus, Finding(gettext("Light"), status, level, joined(*faults))]


def gpio(panel: Panel) -> Finding:
    if panel.fault:
        advice = gettext("Stop any other program that uses the pins, and run the installer again.")
        return Finding(
            "GPIO",
            Status.FAULT,
            gettext("The pins cannot be opened: {cause}", cause=panel.fault),
            advice,
        )
    if not panel.parts:
        advice = gettext(
            "Use the buttons on the page. Real ones need a Pi, and their pins in the settings."
        )
        return Finding(
            "GPIO", Status.MISSING, gettext("No buttons, lights or buzzer are in use."), advice
        )
    if stuck := panel.held_down:
        advice = gettext(
            "If nobody is pressing it, move its wire from the switch's NC terminal to NO."
        )
        return Finding(
            "GPIO", Status.WARNING, gettext("Held down: {parts}.", parts=_names(stuck)), advice
        )
    return Finding(
        "GPIO", Status.OK, gettext("Pins are set up for: {parts}.", parts=_names(panel.parts))
    )


def receiver(outbox: Outbox) -> Finding:
    """It sends nothing, because an event may set lights flashing."""
    label, counts = (
        outbox.receiver.label,
        gettext(
            "Events sent: {delivered}. Lost: {dropped}.",
            delivered=outbox.delivered,
            dropped=outbox.dropped,
        ),
    )
    advice = gettext("Check that it is running and that its address is right. Then send a test.")
    if problem := outbox.receiver.examine():
        return Finding(label, Status.WARNING, joined(problem, counts), advice)
    if (last := outbox.last_failure) and not isinstance(last, NotReached):
        found = joined(
            gettext("It can be reached, but did not take the last event: {cause}", cause=last),
            counts,
        )
        return Finding(label, Status.WARNING, found, advice)
    return Finding(label, Status.OK, joined(gettext("It can be reached."), counts))


def _names(parts: Iterable[str]) -> list[str]:
    return [_PARTS[part][0] for part in parts]


def step(part: str) -> Json:
    return {"part": part, "is_button": part in list(Button), "ask": _PARTS[part][1]}


def tried(part: str, pin: int, worked: bool) -> Finding:
    name, _ = _PARTS[part]
    if worked:
        return Finding(name, Status.OK, gettext("It works on GPIO{pin}.", pin=pin))
    hint = gettext("That is the GPIO number, not the pin's position on the header.")
    if part not in list(Button):
        hint = (
            gettext("Use an active buzzer.")
            if part == "buzzer"
            else gettext("Try swapping the LED's two legs.")
        )
    advice = joined(gettext("Check its wires to GPIO{pin} and to ground.", pin=pin), hint)
    return Finding(name, Status.FAULT, gettext("It did not work."), advice)
