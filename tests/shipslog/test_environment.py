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
