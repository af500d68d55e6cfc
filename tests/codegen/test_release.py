"""A rehearsal of release day, in a copy of the project and with the real generator."""

import json
import re

import pytest

from . import releases

pytestmark = pytest.mark.external


@pytest.fixture
def project(checkout):
    checkout.copy("generated", "memos_mcp", "pyproject.toml", "tests/__init__.py", "tests/contract")
    return checkout


@pytest.fixture
def save(tmp_path):
    def write(*mutations):
        path = tmp_path / "upstream.json"
        path.write_text(json.dumps(releases.release(*mutations), indent="\t"), encoding="utf-8")
        return path

    return write


def contract_tests(project):
    # The copy's packages must come before the installed ones.
    return project.python(
        "pytest", "-q", "--tb=line", "-p", "no:cacheprovider", "tests/contract", PYTHONPATH="generated"
    )


def test_a_breaking_release_is_reported_and_changes_no_tracked_file(project, save):
    before = project.tracked()
    document = save(releases.rename_a_field, releases.remove_a_route, releases.add_an_enum_value)

    done = project.codegen("--spec", document)

    assert done.returncode == 0, done.stderr
    assert project.tracked() == before
    ours = done.stdout.partition("Not used by our adapter")[0]
    assert "Compared with openapi/v26_11.yaml" in ours
    for line in ("removed field Memo.pinned", "removed operation DeleteMemoShare", "values added: FRIENDS"):
        assert line in ours
    memo = project.root / "build/preview/memos_client/v26_11/models/memo.py"
    assert b"starred" in memo.read_bytes()


def test_a_breaking_release_once_kept_fails_mypy_and_a_contract_test(project, save):
    done = project.codegen("--spec", save(releases.rename_a_field, releases.remove_a_route), "--as", "v26_11")

    assert done.returncode == 0, done.stderr
    assert not (project.root / "generated/memos_client/v26_11/api/memo/delete_memo_share.py").exists()
    assert done.stderr.split()[-1] == "v26_11/api/memo/delete_memo_share.py"
    checked = project.python("mypy", "memos_mcp/api/v26_11.py")
    for complaint in ('has no attribute "pinned"', 'Unexpected keyword argument "pinned"'):
        assert complaint in checked.stdout, "both reading and writing the field must be type-checked"
    failed = re.findall(r"^FAILED \S+::(\w+)", contract_tests(project).stdout, re.MULTILINE)
    assert failed == ["test_published_operations_keep_their_import_path_and_route"]


def test_a_new_generation_works_and_leaves_the_others_alone(project, save):
    before = project.tracked()
    document = save(releases.print_as_upstream_does, releases.add_an_enum_value)

    done = project.codegen("--spec", document, "--as", "27.01")

    assert done.returncode == 0, done.stderr
    after = project.tracked()
    assert before.items() < after.items()
    assert after["openapi/v27_01.yaml"] == document.read_bytes()
    assert b"FRIENDS" in after["generated/memos_client/v27_01/models/memo_visibility.py"]
    tested = contract_tests(project)
    assert tested.returncode == 0, tested.stdout


def test_a_document_that_the_generator_rejects_changes_nothing(project, save):
    before = project.tracked()
    document = save(lambda document: document["components"]["schemas"].pop("Location"))

    done = project.codegen("--spec", document, "--as", "v26_11")

    assert done.returncode == 2
    assert "Location" in done.stderr
    assert project.tracked() == before


def test_check_names_what_is_stale_and_regenerating_mends_it(project):
    before = project.tracked()
    package = project.root / "generated" / "memos_client"
    (package / "errors.py").write_bytes(b"# by hand\n")
    (package / "v0_1").mkdir()
    (package / "v0_1" / "__init__.py").touch()

    done = project.codegen("--check")

    assert done.returncode == 1
    assert done.stdout.split()[-2:] == ["errors.py", "v0_1/__init__.py"]
    assert project.codegen().returncode == 0
    assert project.tracked() == before
    assert not (package / "v0_1").exists()
