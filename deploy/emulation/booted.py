"""What boot.sh tries inside its virtual machine: the hotspot, the Wi-Fi page and the watchdog.

There are three simulated radios. The station has one. A router and a tablet have the others, each
in a network namespace of its own.
"""

import json
import os
import signal
import subprocess
import sys
import time
import urllib.error
import urllib.request
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

HOME, HOME_PASSWORD = '-Zoë\'s "Wi-Fi"; $(id)', '--oink "oink" \\ \' #'
DATA, PROFILES = Path("/var/lib/pigstation"), Path("/etc/NetworkManager/system-connections")
RIGHTS = {"wifi.scan", "settings.modify.system", "network-control", "wifi.share.protected"}


def run(command: str) -> str:
    return subprocess.check_output(command.split(), text=True).strip()


def ask(path: str, body: object = None) -> Any:
    """The station's answer, even if it is a refusal."""
    sent = None if body is None else json.dumps(body).encode()
    try:
        with urllib.request.urlopen(f"http://127.0.0.1/api/{path}", sent, 60) as answer:
            return json.load(answer)
    except urllib.error.HTTPError as refusal:
        return json.load(refusal)


def expect(what: str, is_so: Callable[[], object], seconds: float = 0) -> None:
    began = time.monotonic()
    while True:
        with suppress(OSError, LookupError, subprocess.CalledProcessError):
            if is_so():
                print(f"ok, after {time.monotonic() - began:3.0f} s: {what}")
                return
        if time.monotonic() > began + seconds:
            print(run("journalctl --no-pager --lines 80"))
            sys.exit(f"FAILED: {what}")
        time.sleep(2)


def set_up_radios() -> None:
    run("modprobe mac80211_hwsim radios=3")
    for number, name in ((1, "router"), (2, "tablet")):
        run(f"ip netns add {name}")
        run(f"iw phy phy{number} set netns name {name}")
    Path("/run/router.conf").write_text(
        f"interface=wlan1\nssid2={HOME.encode().hex()}\nhw_mode=g\nchannel=6\nwpa=2\n"
        f"wpa_key_mgmt=WPA-PSK\nrsn_pairwise=CCMP\nwpa_passphrase={HOME_PASSWORD}\n"
    )
    run("ip -n router address add 192.0.2.1/24 dev wlan1")
    run("ip netns exec router dnsmasq --port=0 --dhcp-range=192.0.2.10,192.0.2.20 --leasefile-ro")


def in_background(command: str) -> subprocess.Popen[bytes]:
    return subprocess.Popen(command.split(), stdout=subprocess.DEVNULL)


def start_router() -> subprocess.Popen[bytes]:
    return in_background("ip netns exec router hostapd /run/router.conf")


def join(name: str, password: str) -> str:
    """What the Wi-Fi page says once the attempt has ended."""
    ask("wifi/join", {"name": name, "password": password})
    expect("The attempt ends", lambda: ask("wifi")["attempt"]["state"] != "joining", 150)
    print(f"    {(message := ask('wifi')['attempt']['message'])}")
    return str(message)


def is_hotspot() -> bool:
    return bool(ask("wifi")["hotspot"]["on"])


def is_home() -> bool:
    return bool(ask("wifi")["connected"] == HOME)


def try_hotspot() -> None:
    expect("It sees the router", lambda: ask("wifi?scan")["networks"][0]["name"] == HOME, 120)
    run("systemctl start pigstation-hotspot.service")
    expect("With no known network, the hotspot starts", is_hotspot, 150)
    name, password = (DATA / "hotspot.txt").read_text().splitlines()
    Path("/run/tablet.conf").write_text(f'network={{\nssid="{name}"\npsk="{password}"\n}}\n')
    tablet = in_background("ip netns exec tablet wpa_supplicant -i wlan2 -c /run/tablet.conf")
    run("ip -n tablet address add 10.42.0.9/24 dev wlan2")
    fetch = "import urllib.request as web; web.urlopen('http://10.42.0.1/', timeout=9)"
    command = ["ip", "netns", "exec", "tablet", "python3", "-c", fetch]
    expect(
        "A tablet joins it with the printed password, and opens the page",
        lambda: subprocess.run(command, capture_output=True, check=True),
        90,
    )
    tablet.terminate()
    expect("The router is still listed", lambda: ask("wifi")["networks"][0]["name"] == HOME)


def try_joining() -> None:
    message = join(HOME, "not the password")
    expect("A wrong password is named", lambda: "password was not accepted" in message)
    expect("It is a hotspot again", is_hotspot)
    join(HOME, HOME_PASSWORD)
    expect("It joins with the right password", is_home)
    expect("Power saving is off", lambda: run("iw dev wlan0 get power_save").endswith("off"))
    message = join("Not here", "any password")
    expect("A network out of reach is named", lambda: "in reach" in message)
    expect("It is back on the network that worked", is_home)
    join(HOME, "not the password")
    expect("A wrong password does not replace the right one", is_home)
    expect("Only that and the hotspot are saved", lambda: len(list(PROFILES.iterdir())) == 2)


def try_losing_the_router(router: subprocess.Popen[bytes]) -> None:
    router.terminate()
    expect("When the router goes, the hotspot starts", is_hotspot, 240)
    start_router()
    expect("When it is back, the unused hotspot gives way", is_home, 400)
    expect(
        "Forgetting asks first", lambda: ask("wifi/forget", {"name": HOME})["error"] == "confirm"
    )
    ask("wifi/forget?confirm=1", {"name": HOME})
    expect("The network is forgotten", lambda: len(list(PROFILES.iterdir())) == 1)


def try_rights() -> None:
    listed = run(
        "setpriv --reuid pigstation --regid pigstation --init-groups nmcli -t general permissions"
    )
    rights = dict(
        line.removeprefix("org.freedesktop.NetworkManager.").split(":") for line in listed.split()
    )
    granted = {right for right, answer in rights.items() if answer == "yes"}
    expect(f"The service has only these rights: {sorted(granted)}", lambda: granted == RIGHTS)


def try_settings_and_watchdog() -> None:
    def main_process() -> int:
        return int(run("systemctl show --value --property MainPID pigstation.service"))

    def has_the_game() -> bool:
        return bool(ask("state")["game"]["turn_points"] == 15)

    ask("games", {"players": ["Ann", "Bo"]})
    ask("commands", {"type": "throw", "pigs": ["snouter", "trotter"]})
    first = main_process()
    ask("settings", {"pins": {"undo": 26}})
    ask("restart", {})
    expect("The page restarts it", lambda: ask("settings/pending")["restart"] == [], 150)
    time.sleep(40)
    expect("The watchdog leaves a working station alone", lambda: main_process() == first)
    os.kill(first, signal.SIGSTOP)
    expect("A hung station is replaced", lambda: main_process() not in (0, first), 120)
    expect("The watchdog did that", lambda: "Watchdog timeout" in run("journalctl -u pigstation"))
    expect("The game has been kept", has_the_game, 300)


def main() -> None:
    if "pigstation.trial" not in Path("/proc/cmdline").read_text():
        sys.exit("This changes the machine's networks. Only boot.sh may run it.")
    # An emulated station takes longer to start than the minute that the hotspot waits.
    run("systemctl stop pigstation-hotspot.service")
    set_up_radios()
    router = start_router()
    expect("systemd starts the station", lambda: run("systemctl is-active pigstation"), 600)
    try_rights()
    try_hotspot()
    try_joining()
    try_losing_the_router(router)
    try_settings_and_watchdog()
    print("All passed.")


if __name__ == "__main__":
    main()
