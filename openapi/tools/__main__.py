"""The command line of codegen.sh."""

import argparse
import re
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from . import changes, overlay, source, spec
from .generate import contents, write_package
from .report import report
from .spec import OPENAPI, ROOT, CodegenError, Json

PACKAGE = ROOT / "generated" / "memos_client"
PREVIEW = ROOT / "build" / "preview" / "memos_client"


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="codegen.sh", description="Regenerate generated/memos_client from the specs in openapi/."
    )
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--check", action="store_true", help="change nothing; fail if generated/ is stale")
    mode.add_argument(
        "--spec",
        metavar="FILE|URL|TAG",
        help="report how upstream's document differs from ours, and generate from it into build/preview",
    )
    parser.add_argument(
        "--as",
        dest="name",
        type=_generation_name,
        help="with --spec: keep the document as this generation, such as v27_01, and regenerate",
    )
    arguments = parser.parse_args()
    if arguments.name and arguments.spec is None:
        parser.error("--as needs --spec")
    try:
        held = {name: overlay.apply(spec.parse(text, name)) for name, text in spec.held_specs().items()}
        if arguments.spec is not None:
            _try_document(arguments.spec, arguments.name, held)
        elif arguments.check:
            return _check(held)
        else:
            _install(_generate(held), PACKAGE)
    except (CodegenError, OSError) as error:
        print(f"codegen.sh: {error}", file=sys.stderr)
        return 2
    return 0


def _generation_name(text: str) -> str:
    found = re.fullmatch(r"v?([0-9]+(?:[._][0-9]+)+)", text.strip().lower())
    if not found:
        raise argparse.ArgumentTypeError(f"{text!r} is not a generation's name, such as v27_01")
    return "v" + found[1].replace(".", "_")


def _check(held: dict[str, Json]) -> int:
    fresh, present = _generate(held), contents(PACKAGE)
    stale = sorted({name for name, _ in fresh.items() ^ present.items()})
    if stale:
        print("generated/memos_client is stale. Run ./codegen.sh. These differ:", *stale, sep="\n  ")
    else:
        print("generated/memos_client is up to date.")
    return 1 if stale else 0


def _try_document(origin: str, name: str | None, held: dict[str, Json]) -> None:
    document = source.read(origin)
    try:
        new = overlay.apply(spec.parse(document, origin))
        # A tie goes to the later generation.
        nearest = (
            name if name in held else min(reversed(held), key=lambda key: changes.distance(held[key], new))
        )
        found = changes.compare(held[nearest], new)
    except (LookupError, TypeError, AttributeError) as error:
        raise CodegenError(f"{origin} is malformed, or not laid out as upstream's are: {error!r}") from error
    print(report(nearest, held[nearest], found), flush=True)
    # In a preview the document takes the nearest generation's place, so that scripts can be tried on it.
    files = _generate(held | {name or nearest: new})
    if name:
        (OPENAPI / f"{name}.yaml").write_bytes(document)
        print(f"Saved openapi/{name}.yaml.")
        _warn_of_lost_modules(sorted(contents(PACKAGE).keys() - files.keys()))
    _install(files, PACKAGE if name else PREVIEW)


def _warn_of_lost_modules(lost: list[str]) -> None:
    if lost:
        print(
            "codegen.sh: warning: these modules go, which breaks the scripts that import them. If they were "
            "released, restore openapi/ and generated/, and give --as a new name.",
            *lost,
            sep="\n  ",
            file=sys.stderr,
        )


def _generate(specs: dict[str, Json]) -> dict[str, bytes]:
    """The package's files. They are made aside, so that a failure leaves the tree as it was."""
    with TemporaryDirectory() as scratch:
        package = Path(scratch, "memos_client")
        write_package(specs, package)
        return contents(package)


def _install(files: dict[str, bytes], package: Path) -> None:
    present = contents(package)
    for name in present.keys() - files.keys():
        if name.endswith("__init__.py"):  # the folder goes too, or it would import as a namespace package
            shutil.rmtree((package / name).parent, ignore_errors=True)
        (package / name).unlink(missing_ok=True)
    for name, content in files.items() - present.items():
        (package / name).parent.mkdir(parents=True, exist_ok=True)
        (package / name).write_bytes(content)
    print(f"Wrote {package.relative_to(ROOT).as_posix()}.")


if __name__ == "__main__":
    sys.exit(main())
