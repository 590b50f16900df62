"""Where the server listens, and the names that a browser may call it by."""

import os
import secrets
import socket
from collections.abc import Sequence
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Network
from typing import Self

import ifaddr

from gourdian import GourdianError

LOOPBACK = "127.0.0.1"
EVERY_INTERFACE = "0.0.0.0"

# A phone is likeliest to share the first of these. Containers and VPNs tend to take the later ones.
_PRIVATE_NETWORKS = tuple(map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
_SECRET_BYTES = 16


@dataclass(frozen=True)
class Address:
    """The default is for this machine alone."""

    interface: str = LOOPBACK
    lan_hosts: tuple[str, ...] = ()
    root: str = "/"  # every path starts with it

    @classmethod
    def on_lan(cls) -> Self:
        return cls(EVERY_INTERFACE, lan_hosts(), f"/{secrets.token_urlsafe(_SECRET_BYTES)}/")

    @property
    def hosts(self) -> tuple[str, ...]:
        """The one to show people comes first."""
        return (*self.lan_hosts, LOOPBACK, "localhost")

    def url(self, host: str, port: int) -> str:
        return f"http://{host}:{port}{self.root}"


def lan_hosts() -> tuple[str, ...]:
    """This machine's IPv4 addresses, read from its interfaces: nothing is sent to find them."""
    found = {IPv4Address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4}
    usable = (address for address in found if not (address.is_loopback or address.is_link_local))
    ranked = sorted(usable, key=lambda address: ([address not in net for net in _PRIVATE_NETWORKS], address))
    return tuple(map(str, ranked))


def listen(interface: str, ports: Sequence[int]) -> socket.socket:
    """On the first of the ports that is free."""
    port, *others = ports
    try:
        listener = socket.create_server((interface, port))
    except OSError as cause:
        if others:
            return listen(interface, others)
        reason = os.strerror(cause.errno or 0)
        raise GourdianError(f"cannot listen on port {port}: {reason}; --port 0 picks a free one") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)  # or each answer waits 40 ms for an ACK
    return listener
