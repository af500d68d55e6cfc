"""Finding the user's time zone."""

import os
from datetime import tzinfo
from difflib import get_close_matches
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from memos_mcp.errors import SetupError
from memos_mcp.text.quoting import quote


def zone(name: str) -> tzinfo:
    """The IANA zone of that name, whatever its letter case and spacing."""
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        pass
    # Listing the zones opens some 600 files, so the exact name is tried first.
    names = _names()
    wanted = "/".join("_".join(part.split()) for part in name.casefold().split("/"))
    if wanted in names:
        return ZoneInfo(names[wanted])
    cities = {folded.rpartition("/")[2]: exact for folded, exact in names.items()}
    near = [names[match] for match in get_close_matches(wanted[:64], names, cutoff=0.8)]
    near += [
        cities[match] for match in get_close_matches(wanted[-64:].rpartition("/")[2], cities, cutoff=0.8)
    ]
    hint = f" Did you mean {' or '.join(list(dict.fromkeys(near))[:3])}?" if near else ""
    raise SetupError(f"{quote(name)} is not a time zone.{hint} Use an IANA name such as Europe/Berlin.")


def system_zone() -> tzinfo:
    """The zone in `TZ`, else the one this computer is set to."""
    name = os.environ.get("TZ", "").strip().removeprefix(":")
    try:
        # `TZ` may also be the path of a zone file, which tzlocal reads.
        if name and not name.startswith("/"):
            return zone(name)
        import tzlocal

        return tzlocal.get_localzone()
    except SetupError as error:
        raise SetupError(f"TZ: {error} Or pass --timezone.") from error
    except (LookupError, ValueError, OSError) as error:
        raise SetupError(
            "This computer's time zone is unclear. Pass --timezone with an IANA name."
        ) from error


@cache
def _names() -> dict[str, str]:
    return {name.casefold(): name for name in sorted(available_timezones())}
