import re

import pytest

from memos_mcp.server.catalog import TOOLS
from openapi.tools import overlay
from openapi.tools.changes import Element, compare, distance
from openapi.tools.report import report
from openapi.tools.spec import ROOT
from openapi.tools.usage import CONNECTING, usage

from . import releases


@pytest.fixture(scope="module")
def specs():
    return {name: overlay.apply(releases.held(name)) for name in ("v0_31", "v26_11")}


@pytest.fixture(scope="module", params=["v0_31", "v26_11"])
def used(request, specs):
    return usage(ROOT, request.param, specs[request.param])


def changes_by(specs, *mutations):
    return compare(specs["v26_11"], overlay.apply(releases.release(*mutations)))


def test_upstreams_way_of_writing_is_no_change(specs):
    assert changes_by(specs, releases.print_as_upstream_does) == []


def test_the_known_differences_between_the_generations_are_found(specs):
    assert {
        "removed field UserStats.tagCount: map of int32",
        "added field UserStats.tagCounts: map of int32",
        "changed field Memo.parent: was string (readOnly), now string",
        "changed field MemoRelation.type: values removed: COMMENT",
        "changed operation GetMemo: was GET /api/v1/memos/{memo} -> Memo, now GET /api/memos/{memo} -> Memo",
        "removed schema MemoImportPlan",
    } <= set(map(str, compare(specs["v0_31"], specs["v26_11"])))


def test_a_changed_parameter_is_found(specs):
    def retype(document):
        document["paths"]["/api/memos"]["get"]["parameters"][0]["schema"] = {"type": "string"}

    assert list(map(str, changes_by(specs, retype))) == [
        "changed parameter ListMemos.pageSize: was int32, now string"
    ]


def test_a_release_is_nearest_to_its_own_generation(specs):
    new = overlay.apply(releases.release(releases.rename_a_field))
    assert distance(specs["v26_11"], new) == 2 < distance(specs["v0_31"], new)


def test_what_the_adapter_uses_comes_first_with_its_tools(specs):
    found = changes_by(
        specs,
        releases.rename_a_field,
        releases.remove_a_route,
        releases.remove_an_unused_route,
        releases.add_an_enum_value,
    )
    text = report("v26_11", specs["v26_11"], found)
    assert re.findall(r"^ {0,2}(\S[^:\n]*)", text, re.MULTILINE) == [
        "Compared with openapi/v26_11.yaml",
        "Used by our adapter (3)",
        "removed operation DeleteMemoShare",
        "removed field Memo.pinned",
        "changed field Memo.visibility",
        "Not used by our adapter (2)",
        "removed operation Transcribe",
        "added field Memo.starred",
    ]
    assert "3 removed, 1 changed, 1 added" in text
    assert "values added: FRIENDS" in text
    assert re.search(r"DeleteMemoShare.*\n +tools: .*share_memo", text)


@pytest.mark.parametrize(
    ("element", "needs", "does_not_need"),
    [
        (Element("operation", "CreateMemoShare"), "share_memo", "get_memo"),
        (Element("operation", "UpdateMemo"), "edit_memo_content", "list_todos"),
        (Element("operation", "ListMemos"), "list_todos", "edit_memo_content"),
        (Element("operation", "GetInstanceProfile"), CONNECTING, "get_memo"),
        (Element("parameter", "CreateMemo", "memoId"), "create_memo", "get_memo"),
        (Element("field", "MemoShare", "expireTime"), "share_memo", "edit_memo_content"),
    ],
    ids=str,
)
def test_tools_are_traced_to_the_wire(used, element, needs, does_not_need):
    assert needs in used[element]
    assert does_not_need not in used[element]


def test_every_tool_is_traced(used):
    assert {tool for tools in used.values() for tool in tools} == {CONNECTING, *(tool.name for tool in TOOLS)}


def test_a_generation_without_an_adapter_uses_nothing(specs):
    assert usage(ROOT, "v99_1", specs["v26_11"]) == {}
