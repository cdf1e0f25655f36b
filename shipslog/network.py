"""Who is calling, and at which addresses the server can be called."""

from ipaddress import IPv4Address, ip_address

import ifaddr
from django.conf import settings
from django.http import HttpRequest

VIRTUAL_ADAPTERS = ("br-", "bridge", "docker", "tun", "utun", "vbox", "veth", "virbr", "vmnet")


def client_address(request: HttpRequest) -> str | None:
    """The address that our outermost proxy saw. What stands before it, the caller may forge."""
    hops = request.headers.get("X-Forwarded-For", "").split(",")
    if 0 < settings.PROXIES <= len(hops):
        try:
            return str(ip_address(hops[-settings.PROXIES].strip()))
        except ValueError:
            pass
    return request.META.get("REMOTE_ADDR")


def lan_addresses() -> list[str]:
    """The server's IPv4 addresses, with the one a phone is likeliest to reach first."""
    found = [
        (adapter.nice_name.lower().startswith(VIRTUAL_ADAPTERS), IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    ranked = sorted(
        (virtual, not address.is_private, not str(address).startswith("192.168."), str(address))
        for virtual, address in found
        if not (address.is_loopback or address.is_link_local)
    )
    return [address for *_, address in ranked]
