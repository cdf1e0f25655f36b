import ifaddr
import pytest
from django.core.exceptions import ImproperlyConfigured

from shipslog import environment, network


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("", ""),
        (" HTTPS://Ships.Example.org/ ", "https://ships.example.org"),
        ("https://ships.example.org:443", "https://ships.example.org"),
        ("http://[::1]:8000", "http://[::1]:8000"),
    ],
)
def test_the_public_address_is_read_as_a_browser_would_send_it(monkeypatch, typed, origin):
    monkeypatch.setenv("ADDRESS", typed)
    assert environment.origin("ADDRESS") == origin


@pytest.mark.parametrize(
    "typed", ["ships.example.org", "https://", "https://example.org/ships", "http://a:b", "ftp://a"]
)
def test_a_wrong_public_address_is_named(monkeypatch, typed):
    monkeypatch.setenv("ADDRESS", typed)
    with pytest.raises(ImproperlyConfigured, match="ADDRESS must be an address"):
        environment.origin("ADDRESS")


def test_the_home_network_comes_before_containers_and_tunnels(monkeypatch):
    addresses = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "tailscale0": "100.64.0.7",
        "eth0": "169.254.3.3",
        "eth1": ("fe80::1", 0, 0),
        "wlan0": "192.168.1.5",
    }
    adapters = [ifaddr.Adapter(n, n, [ifaddr.IP(ip, 24, n)]) for n, ip in addresses.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert network.lan_addresses() == ["192.168.1.5", "100.64.0.7", "172.17.0.1"]


def test_windows_names_its_virtual_adapters_by_their_descriptions(monkeypatch):
    addresses = {
        "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
        "VMware Virtual Ethernet Adapter for VMnet8": "192.168.137.1",
        "Hyper-V Virtual Ethernet Adapter": "172.20.0.1",
        "TAP-Windows Adapter V9": "10.0.0.2",
        "Intel(R) Wi-Fi 6 AX201 160MHz": "10.0.0.7",
    }
    adapters = [ifaddr.Adapter("{0}", n, [ifaddr.IP(ip, 24, n)]) for n, ip in addresses.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert network.lan_addresses()[0] == "10.0.0.7"
