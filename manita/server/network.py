"""The listening socket, and the URLs at which people can open it."""

import errno
import socket
import sys
from contextlib import suppress
from ipaddress import ip_address

import psutil

BACKLOG = 2048  # daphne's default of 50 is too few when all players reconnect after a restart
FILES = 65_536


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server(
            (socket.getaddrinfo(host, port, family)[0][4][0], port),
            family=family,
            backlog=BACKLOG,
            dualstack_ipv6=host == "::",
        )
    except (OSError, UnicodeError) as fault:
        match getattr(fault, "errno", None):
            case errno.EADDRINUSE:
                sys.exit(f"Port {port} is already in use. Choose another with --port.")
            case errno.EACCES:
                sys.exit(f"You are not allowed to use port {port}. Choose another with --port.")
            case _:
                sys.exit(f"Cannot listen on {host!r}. --host takes an address of this machine.")
    listener.setblocking(False)
    return listener


def raise_file_limit() -> None:
    """Raise the limit on open files, often 1,024 or less. Each socket counts as a file."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = FILES if hard == resource.RLIM_INFINITY else min(FILES, hard)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def urls(host: str, port: int) -> list[str]:
    """The URLs of a server bound to this host and port: first for this machine, then for others."""
    if ip_address(host).is_unspecified:
        return [f"http://{ip}:{port}/" for ip in ("127.0.0.1", *_own_ips())]
    return [f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"]


def _own_ips() -> list[str]:
    working = {name for name, interface in psutil.net_if_stats().items() if interface.isup}
    found = [
        ip_address(entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in working and entry.family == socket.AF_INET
    ]
    return [str(ip) for ip in found if not (ip.is_loopback or ip.is_link_local)]
