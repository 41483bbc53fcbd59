# /// script
# requires-python = ">=3.14"
# dependencies = ["homeassistant"]
# ///
"""Runs the MQTT discovery, and both recipes in docs/events.md, against a real Home Assistant.

    uv run tests/try_home_assistant.py .venv/bin/pigstation

It needs mosquitto. Everything listens on loopback. Only the light and the chat are stand-ins.
"""

import asyncio
import re
import shutil
import socket
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

import aiohttp
import yaml
from homeassistant import auth, bootstrap, config_entries, const, core, loader
from homeassistant.setup import async_setup_component

MANUAL = Path(__file__).parents[1] / "docs/events.md"
HOST = "127.0.0.1"


def free_port():
    with socket.create_server((HOST, 0)) as server:
        return server.getsockname()[1]


def start(stack, *command):
    process = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
    stack.callback(process.terminate)
    return process


async def expect(what, condition):
    for _ in range(300):
        if condition():
            return print(f"ok: {what}")
        await asyncio.sleep(0.1)
    raise AssertionError(f"This never happened: {what}")


async def home_assistant(folder, web_port, broker_port):
    (folder / "configuration.yaml").touch()
    hass = core.HomeAssistant(str(folder))
    loader.async_setup(hass)
    hass.config_entries = config_entries.ConfigEntries(hass, {})
    await bootstrap.async_load_base_functionality(hass)
    hass.auth = await auth.auth_manager_from_config(hass, [], [])
    recipes = [
        yaml.safe_load(each) for each in re.findall(r"```yaml(.*?)```", MANUAL.read_text(), re.S)
    ]
    settings = {"http": {"server_host": HOST, "server_port": web_port}, "automation": recipes}
    for name in ("homeassistant", "http", "webhook"):
        assert await async_setup_component(hass, name, settings)
    flow = await hass.config_entries.flow.async_init("mqtt", context={"source": "user"})
    plain = {"set_client_cert": False, "set_ca_cert": "off", "transport": "tcp"}
    broker = {"broker": HOST, "port": broker_port, "other_settings": plain}
    flow = await hass.config_entries.flow.async_configure(flow["flow_id"], broker)
    assert flow["type"] == "create_entry", flow
    assert await async_setup_component(hass, "automation", settings)
    await hass.async_start()
    return hass


async def play(hass, post):
    calls = []
    for domain, service in (("light", "turn_on"), ("light", "turn_off"), ("notify", "family_chat")):
        hass.services.async_register(domain, service, calls.append)

    def shows(entity, value):
        return lambda: (state := hass.states.get(entity)) and state.state == value

    def called(service):
        return [call.data for call in calls if call.service == service]

    async def throw(*pigs, contact="apart"):
        await post("commands", {"type": "throw", "pigs": pigs, "contact": contact})

    await post("games", {"players": ["Ann", "Bo"], "rules": {"target": 50}})
    await throw("trotter", "side_dot")
    await expect("the player is shown", shows("sensor.pigstation_current_player", "Ann"))
    await expect("the turn's points are shown", shows("sensor.pigstation_turn_points", "5"))
    assert not calls
    await throw("trotter", "side_dot", contact="touching")
    await expect("an Oinker flashes the light", lambda: called("turn_on") and called("turn_off"))
    await throw("leaning_jowler", "leaning_jowler")
    await expect("the winner is posted", lambda: called("family_chat"))
    assert called("family_chat") == [{"message": "Bo won at the pig table!"}]
    await expect("the leader is shown", shows("sensor.pigstation_leader", "Bo"))
    assert hass.states.get("event.pigstation_game").attributes["event_type"] == "win"


async def main(pigstation):
    web_port, broker_port = free_port(), free_port()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        (settings := folder / "mosquitto.conf").write_text(
            f"listener {broker_port} {HOST}\nallow_anonymous true\nlog_dest none\n"
        )
        start(stack, shutil.which("mosquitto") or "/usr/sbin/mosquitto", "-c", settings)
        local = "--no-browser", "--camera", "none", "--host", HOST, "--port", "0"
        station = start(stack, pigstation, *local, "--data-dir", folder / "station")
        address = station.stdout.readline().split()[-1]
        hass = await home_assistant(folder, web_port, broker_port)
        try:
            async with aiohttp.ClientSession(address, raise_for_status=True) as session:

                async def post(path, body):
                    (await session.post(f"/api/{path}", json=body)).release()

                webhook = f"http://{HOST}:{web_port}/api/webhook/pigs"
                events = {"webhook": webhook, "mqtt": f"mqtt://{HOST}:{broker_port}"}
                await post("settings", {"events": events})
                await play(hass, post)
        finally:
            await hass.async_stop()
    print(f"All of it works with Home Assistant {const.__version__}.")


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
