"""Who is calling, and at which addresses the server can be called."""

import re
from ipaddress import IPv4Address, ip_address

import ifaddr
from django.conf import settings
from django.http import HttpRequest

# Linux and macOS give an adapter's short name, and Windows its description.
VIRTUAL_ADAPTER = re.compile(
    r"^(br-|bridge|docker|tap|tun|utun|vbox|veth|virbr|vmnet|wg)|virtual|vmware|tunnel|vpn",
    re.IGNORECASE,
)


def client_address(request: HttpRequest) -> str | None:
    """The address that our outermost proxy saw. The caller can forge earlier entries."""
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
        (bool(VIRTUAL_ADAPTER.search(adapter.nice_name)), IPv4Address(ip.ip))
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
