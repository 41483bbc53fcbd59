"""The addresses and names at which a tablet can reach this machine."""

import re
import socket
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import ifaddr

_NOT_FOR_TABLETS = ("br-", "docker", "tailscale", "tun", "utun", "veth", "virbr")
_ROUTER_DOMAINS = ("localdomain", "fritz.box", "speedport.ip", "attlocal.net", "station", "router")
RESOLVER_SETTINGS = Path("/etc/resolv.conf")
EVERYWHERE = ("0.0.0.0", "::")
_ELSEWHERE = "198.51.100.1"
"""An address that is reserved for examples, and so is on no network of ours."""


def listen(host: str, port: int) -> socket.socket:
    """Raises `OSError` if the address cannot be had."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    return socket.create_server((host, port), family=family)


def page_addresses(host: str, port: int) -> list[str]:
    """The likeliest for a tablet first, and the surest for this machine last."""
    hosts = [*_own_addresses(), "localhost"] if host in EVERYWHERE else [host]
    suffix = "" if port == 80 else f":{port}"
    return [f"http://{f'[{each}]' if ':' in each else each}{suffix}/" for each in hosts]


def is_only_for_this_machine(address: str) -> bool:
    host = urlsplit(address).hostname or ""
    return host in ("localhost", "::1") or host.startswith("127.")


def local_name() -> str:
    """The name that this machine announces to its network."""
    return f"{socket.gethostname().partition('.')[0]}.local"


def own_names() -> set[str]:
    """This machine's name, under the domains that home routers give out and those it searches."""
    name, domains = socket.gethostname().lower(), list(_ROUTER_DOMAINS)
    with suppress(OSError):
        settings = RESOLVER_SETTINGS.read_text(errors="replace").lower()
        domains += " ".join(re.findall(r"^(?:search|domain)\b([^#;\n]*)", settings, re.M)).split()
    return {name, *(f"{name.partition('.')[0]}.{domain}".rstrip(".") for domain in domains)}


def _default_route_address() -> str | None:
    """Connecting a UDP socket sends nothing. It only makes the system choose a route."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect((_ELSEWHERE, 9))
        return str(probe.getsockname()[0])
    return None


def _own_addresses() -> list[str]:
    found = [
        address.ip
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        if isinstance(address.ip, str)
        and not address.ip.startswith(("127.", "169.254."))
        and not adapter.name.startswith(_NOT_FOR_TABLETS)
    ]
    best = _default_route_address()
    return sorted(found, key=lambda address: address != best)
