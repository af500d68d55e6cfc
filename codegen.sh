#!/usr/bin/env bash
# Regenerates generated/memos_client from openapi/. `./codegen.sh --help` lists the options, and
# docs/regenerating.md has the steps for a new Memos release.
set -euo pipefail

root=$(cd "$(dirname "$0")" && pwd)
pins=$root/openapi/requirements.txt
# The generator needs older httpx and typer than we run on, so it has an environment of its own.
venv=${CODEGEN_VENV:-$root/build/codegen-venv}
python=${PYTHON:-python3}

fail() {
    echo "codegen.sh: $1" >&2
    exit 2
}

find_interpreter() {
    interpreter=$venv/bin/python
    [ -x "$interpreter" ] || interpreter=$venv/Scripts/python.exe
}

find_interpreter
if ! { [ -x "$interpreter" ] && cmp -s "$pins" "$venv/installed.txt"; }; then
    "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' ||
        fail "this needs Python 3.11 or newer. Name one with PYTHON=python3.12."
    echo "Installing the generator in $venv" >&2
    "$python" -m venv "$venv" || fail "cannot create $venv."
    find_interpreter
    "$interpreter" -m pip install --quiet --disable-pip-version-check --requirement "$pins" ||
        fail "cannot install the generator. The first run needs the network."
    cp "$pins" "$venv/installed.txt"
fi

# -P keeps the caller's folder off the import path, while a relative --spec is still found there.
PYTHONPATH=$root exec "$interpreter" -P -X utf8 -m openapi.tools "$@"
