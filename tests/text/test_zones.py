import pytest

from memos_mcp.errors import SetupError
from memos_mcp.text.zones import system_zone, zone


@pytest.mark.parametrize("name", ["America/New_York", "america/new_york", " AMERICA / new york\n"])
def test_a_zone_is_found_however_it_is_typed(name):
    assert str(zone(name)).casefold() == "america/new_york"


@pytest.mark.parametrize("name", ["Europe/Berlni", "berlin", "Asia/Berlin"])
def test_a_near_miss_gets_a_suggestion(name):
    with pytest.raises(SetupError, match=r"Did you mean .*Europe/Berlin"):
        zone(name)


@pytest.mark.parametrize("name", ["", "Europe", "../UTC", "+08:00", "x" * 5000, "a\0b"])
def test_anything_else_is_an_error(name):
    with pytest.raises(SetupError, match="IANA name"):
        zone(name)


def test_the_variable_beats_the_system(monkeypatch):
    monkeypatch.setenv("TZ", ":Asia/Tokyo")
    assert str(system_zone()) == "Asia/Tokyo"
    monkeypatch.setenv("TZ", "Mars/Olympus")
    with pytest.raises(SetupError, match=r"^TZ: .*--timezone"):
        system_zone()
