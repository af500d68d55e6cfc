"""A real Memos on loopback that holds the corpus. Each use gets its own copy of the seeded data."""

import hashlib
import json
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from attrs import frozen

from benchmarks import corpus
from benchmarks.rest import Rest
from tests.support.instances import MemosProcess, Real

CACHE = Path(__file__).parents[1] / "build" / "benchmarks"


@frozen(kw_only=True)
class Instance:
    rest: Rest
    notes: list[corpus.Note]
    # Scratch space, on the same disk as the cache: a temporary folder may be in memory, where fsync is free.
    folder: Path

    def scratch(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.folder))

    def settings(self) -> dict[str, str]:
        """The variables that point the command here, with an empty state folder."""
        return {
            "MEMOS_URL": self.rest.url,
            "MEMOS_TOKEN": self.rest.token,
            "MEMOS_STATE_DIR": str(self.scratch()),
            "MEMOS_TIMEZONE": "UTC",
        }


@contextmanager
def seeded(program: Path, size: int) -> Iterator[Instance]:
    notes = corpus.notes(size)
    digest = hashlib.sha256(program.read_bytes() + repr(notes).encode()).hexdigest()
    data = CACHE / f"memos-{size}-{digest[:12]}"
    if not (data / "account.json").exists():
        _seed(program, data, notes)
    user, token = json.loads((data / "account.json").read_text("utf-8"))
    with (
        tempfile.TemporaryDirectory(dir=CACHE) as folder,
        MemosProcess(program, shutil.copytree(data, Path(folder, "memos"))) as server,
        closing(Rest(server.url, user, token)) as rest,
    ):
        yield Instance(rest=rest, notes=notes, folder=Path(folder))


def _seed(program: Path, data: Path, notes: list[corpus.Note]) -> None:
    print(f"Seeding {len(notes):,} memos into {data}, for this run and later ones.", file=sys.stderr)
    shutil.rmtree(data, ignore_errors=True)
    with MemosProcess(program, data) as server, closing(Real(server.url)) as instance:
        if instance.release not in ("0.30", "dev", "0.31"):
            raise SystemExit("The bare REST calls are written for /api/v1, which this Memos does not have.")
        user, token = instance.add_user()
        with closing(Rest(server.url, user, token)) as rest:
            for note in notes:
                rest.create(note)
    # Written last, so that an interrupted seeding is not taken for a whole one.
    (data / "account.json").write_text(json.dumps([user, token]), "utf-8")
