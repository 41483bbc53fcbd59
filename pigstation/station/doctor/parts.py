"""Checks what is plugged in: the camera, the buttons and lights, and where events go."""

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

_USE_A_PHONE = "Use a phone as the camera, or plug in a webcam. Choose it under Menu, Camera."
_RESEAT = (
    "Switch the Pi off, and reseat the ribbon cable at both ends. Or choose a phone or a webcam "
    "under Menu, Camera."
)
_RECONNECT = "Check that it is switched on and on this network, or choose another camera."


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
        return Finding("Camera", Status.MISSING, "No camera is in use: you are scoring by hand.")
    if device.is_virtual:
        return Finding("Camera", Status.MISSING, "No real camera is in use.", _remedy(device))
    if status != "ready" or not landing:
        return Finding(
            "Camera", Status.FAULT, fault or "It has sent no picture yet.", _remedy(device)
        )
    height, width = landing.picture.shape[:2]
    found = f"{device.label}, watching {width}x{height} pixels. Pigs: {len(landing.reading.pigs)}."
    if rate := device.frames_a_second:
        found += f" Frames a second: {rate:.0f}."
    too_slow = [TOO_SLOW.message] * (camera_worker.advice() is TOO_SLOW)
    advice = " ".join(too_slow + framing_advice(landing.picture, landing.reading))
    return Finding("Camera", Status.WARNING if advice else Status.OK, found, advice)


def focus_and_light(camera_worker: CameraWorker) -> list[Finding]:
    landing, status = camera_worker.last_landing, camera_worker.status()[0]
    if not landing or status != "ready" or camera_worker.camera.is_virtual:
        found = "Not checked, because there is no real picture."
        return [Finding(name, Status.MISSING, found) for name in ("Focus", "Light")]
    pigs, faults = landing.reading.pigs, light_advice(landing.picture, landing.reading)
    if not pigs and not landing.reading.smudged:
        again = "Put both pigs on the mat, and check again."
        focus = Finding("Focus", Status.MISSING, "No pig is in view to check the focus.", again)
    elif landing.reading.is_blurred:
        advice = "Wipe the lens, then focus on the set-up page, or by turning the lens."
        focus = Finding("Focus", Status.WARNING, "The pigs are blurred.", advice)
    else:
        focus = Finding("Focus", Status.OK, "The pigs are sharp enough.")
    level = f"The picture's average brightness is {landing.picture[::8, ::8].mean():.0f} of 255."
    status = Status.WARNING if faults else Status.OK
    return [focus, Finding("Light", status, level, " ".join(faults))]


def gpio(panel: Panel) -> Finding:
    if panel.fault:
        advice = "Stop any other program that uses the pins, and run the installer again."
        return Finding("GPIO", Status.FAULT, f"The pins cannot be opened: {panel.fault}", advice)
    if not panel.parts:
        advice = "Use the buttons on the page. Real ones need a Pi, and their pins in the settings."
        return Finding("GPIO", Status.MISSING, "No buttons, lights or buzzer are in use.", advice)
    if stuck := panel.held_down:
        advice = "If nobody is pressing it, move its wire from the switch's NC terminal to NO."
        return Finding("GPIO", Status.WARNING, f"Held down: {', '.join(stuck)}.", advice)
    return Finding("GPIO", Status.OK, f"Pins are set up for: {', '.join(panel.parts)}.")


def receiver(outbox: Outbox) -> Finding:
    """It sends nothing, because an event may set lights flashing."""
    label, counts = (
        outbox.receiver.label,
        f"Events sent: {outbox.delivered}. Lost: {outbox.dropped}.",
    )
    advice = "Check that it is running and that its address is right. Then send a test."
    if problem := outbox.receiver.examine():
        return Finding(label, Status.WARNING, f"{problem} {counts}", advice)
    if (last := outbox.last_failure) and not isinstance(last, NotReached):
        found = f"It can be reached, but did not take the last event: {last} {counts}"
        return Finding(label, Status.WARNING, found, advice)
    return Finding(label, Status.OK, f"It can be reached. {counts}")


def _name(part: str) -> str:
    if part in list(Button):
        return f"{part.upper()} button"
    return part if part == "buzzer" else f"{part} light"


def step(part: str) -> Json:
    """What to ask of the person who is trying this part."""
    ask = "Is the buzzer sounding?" if part == "buzzer" else f"Is only the {_name(part)} on?"
    is_button = part in list(Button)
    return {
        "part": part,
        "is_button": is_button,
        "ask": f"Press the {_name(part)}." if is_button else ask,
    }


def tried(part: str, pin: int, worked: bool) -> Finding:
    name = _name(part)[0].upper() + _name(part)[1:]
    if worked:
        return Finding(name, Status.OK, f"It works on GPIO{pin}.")
    hint = "That is the GPIO number, not the pin's position on the header."
    if part not in list(Button):
        hint = "Use an active buzzer." if part == "buzzer" else "Try swapping the LED's two legs."
    advice = f"Check its wires to GPIO{pin} and to ground. {hint}"
    return Finding(name, Status.FAULT, "It did not work.", advice)
