import anyio
import pytest

from memos_mcp.config import Config
from memos_mcp.errors import Refused
from memos_mcp.tasks.files.disk import Bounds, replacing
from memos_mcp.tasks.files.transfer import deadline


def test_secrets_are_off_limits_without_any_file_roots(tmp_path):
    config = Config(url="http://127.0.0.1", client_cert=tmp_path / "me.pem")
    for path in (config.client_cert, config.state_folder / "journal"):
        with pytest.raises(Refused, match="off limits"):
            Bounds(config).resolve(str(path))
    assert Bounds(config).resolve(str(tmp_path / "me.pem.txt")).name == "me.pem.txt"


def test_a_file_that_appears_during_a_download_is_not_replaced(tmp_path):
    with pytest.raises(Refused, match="exists"), replacing(tmp_path / "a", overwrite=False) as file:
        file.write(b"ours")
        (tmp_path / "a").write_bytes(b"theirs")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"theirs"]


async def test_a_transfer_past_its_deadline_is_refused():
    with pytest.raises(Refused, match="did not arrive within"), deadline(0, "The file did not arrive"):
        await anyio.sleep_forever()
