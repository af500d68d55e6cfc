"""The Dockerfile, the Compose file and nginx's configuration agree with each other and with the command."""

import re
import tomllib
from pathlib import PurePosixPath

from memos_mcp.cli.settings import ALL, Settings
from memos_mcp.server.http.endpoint import MAX_BODY_BYTES
from memos_mcp.server.http.listener import GRACE_SECONDS
from tests.deploy.shipped import (
    COMPOSE,
    COPIED,
    DOCKERIGNORE,
    IMAGE_ENV,
    NGINX_CONF,
    OPTIONAL_SETTINGS,
    REPLICAS,
    SETTINGS,
    instructions,
)
from tests.support.programs import ROOT

SERVICES = COMPOSE["services"]


def config_from(variables):
    names = {setting.variable: setting.name for setting in ALL}
    ours = {names[variable]: text for variable, text in variables.items() if variable.startswith("MEMOS_")}
    return Settings(ALL, ours).config()


def test_by_default_replicas_serve_http_lend_no_token_and_store_no_text():
    config = config_from(IMAGE_ENV | SETTINGS)
    assert (config.transport, config.host, config.port) == ("http", "0.0.0.0", 8787)
    assert instructions("EXPOSE") == ["8787"]
    assert (config.token, config.oauth, config.stores_text) == (None, False, False)
    assert config.url == f"http://memos:{SERVICES['memos']['ports'][0].rpartition(':')[2]}"


def test_the_optional_settings_turn_on_undo_and_oauth():
    config = config_from(IMAGE_ENV | SETTINGS | OPTIONAL_SETTINGS)
    assert config.stores_text and config.oauth and config.public_url and config.secret_file


def test_replicas_share_one_state_volume_and_keep_the_key_on_another():
    first, *others = REPLICAS.values()
    assert others and all(other == first for other in others)
    assert first["env_file"] == ["settings.env"]
    state = OPTIONAL_SETTINGS["MEMOS_STATE_DIR"]
    key = PurePosixPath(OPTIONAL_SETTINGS["MEMOS_MCP_SECRET_FILE"]).parent
    assert first["volumes"] == [f"state:{state}", f"key:{key}"]
    assert COMPOSE["volumes"].keys() >= {"state", "key"}


def test_the_image_runs_as_a_user_who_owns_the_volumes_and_is_not_root():
    user, group = map(int, instructions("USER")[-1].split(":"))
    assert user and group
    folders = " ".join(volume.partition(":")[2] for volume in REPLICAS["mcp-1"]["volumes"])
    assert f"install -d -m 700 -o {user} -g {group} {folders}" in instructions("RUN")


def test_nginx_fronts_every_replica():
    assert re.findall(r"server (\S+):(\d+)", NGINX_CONF) == [
        (name, IMAGE_ENV["MEMOS_MCP_PORT"]) for name in REPLICAS
    ]
    assert SERVICES["nginx"]["depends_on"].keys() == REPLICAS.keys()
    assert f"listen {SERVICES['nginx']['ports'][0].rpartition(':')[2]};" in NGINX_CONF


def test_limits_leave_room_for_the_servers_own():
    assert f"client_max_body_size {MAX_BODY_BYTES // 2**20}m;" in NGINX_CONF
    one_write = config_from(SETTINGS).timeout_ms / 1000
    for service in (*REPLICAS.values(), SERVICES["nginx"]):
        assert int(service["stop_grace_period"].removesuffix("s")) > GRACE_SECONDS + one_write


def test_only_memos_and_nginx_are_published_and_on_loopback():
    published = [
        (name, port.split(":")[0]) for name, each in SERVICES.items() for port in each.get("ports", ())
    ]
    assert published == [("memos", "127.0.0.1"), ("nginx", "127.0.0.1")]


def test_the_builder_gets_what_the_wheel_needs_and_nothing_else():
    pyproject = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    packages = pyproject["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    assert set(COPIED) == {"pyproject.toml", "LICENSE", pyproject["project"]["readme"], *packages}
    assert DOCKERIGNORE[0] == "*"
    assert {line[1:] for line in DOCKERIGNORE if line.startswith("!")} == set(COPIED)
