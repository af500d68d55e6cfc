"""Every operation of every generation sends what its spec says, and reads the whole answer.

The expectations come from the specs as they are held, not from the overlay's output.
"""

import importlib
import inspect
import json
import re
from pathlib import Path
from typing import NamedTuple

import httpx
import pytest

from memos_client.client import connect
from memos_client.errors import InvalidId, NotFound
from openapi.tools import overlay, spec

RENAMED = {"filter": "filter_", "url": "url_query"}  # by the generator, to avoid clashes
ARCHIVE = b"PK\x03\x04\xff"


def snake(name):
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|-", "_", name).lower()


class Operation(NamedTuple):
    generation: str
    schemas: dict
    method: str
    path: str
    declared: dict

    @property
    def name(self):
        service, _, name = self.declared["operationId"].partition("Service_")
        return f"{self.generation}.api.{snake(service)}.{snake(name)}"

    @property
    def module(self):
        return importlib.import_module(f"memos_client.{self.name}")

    @property
    def ids(self):
        return [f"id-{number}" for number in range(self.path.count("{"))]

    def sample(self, schema, label="x"):
        """A value with every field set, each string to its own text so that a mix-up shows."""
        match schema:
            case {"$ref": reference}:
                return self.sample(self.schemas[reference.rpartition("/")[2]], label)
            case {"allOf": [inner]}:
                return self.sample(inner, label)
            case {"enum": [*_, last]}:
                return last
            case {"format": "date-time"}:
                return "2026-02-03T04:05:06Z"
            case {"items": inner}:
                return [self.sample(inner, label)]
            case {"additionalProperties": dict(inner)}:
                return {"a/b": self.sample(inner, label)}
            case {"properties": fields}:
                return {key: self.sample(inner, key) for key, inner in fields.items()}
        return {"string": f"{label} é&=", "integer": 7, "number": 0.5, "boolean": True}[schema["type"]]

    def message(self, declared):
        media = declared.get("content", {}).get("application/json")
        return self.sample(media["schema"]) if media else None

    @property
    def query(self):
        wanted = [each for each in self.declared.get("parameters", []) if each["in"] == "query"]
        return {each["name"]: self.sample(each["schema"], each["name"]) for each in wanted}

    @property
    def body(self):
        return self.message(self.declared.get("requestBody", {}))

    def body_argument(self):
        if self.body is None:
            return {}
        return {"body": self.module.sync.__annotations__["body"].from_dict(self.body)}


def held_operations():
    for generation, document in spec.held_specs().items():
        parsed = spec.parse(document, generation)
        overlay.mend_the_settings_path(parsed)  # for a generation that holds upstream's own document
        for method, path, declared in spec.operations(parsed):
            yield Operation(generation, parsed["components"]["schemas"], method, path, declared)


OPERATIONS = {operation.name: operation for operation in held_operations()}


def answering(response):
    sent = []

    def handler(request):
        sent.append(request)
        return response

    return connect("https://memos.test/notes", "the-token", transport=httpx.MockTransport(handler)), sent


@pytest.mark.parametrize("form", ["sync", "asyncio"])
@pytest.mark.parametrize("name", OPERATIONS)
async def test_request_and_answer_match_the_spec(name, form):
    operation = OPERATIONS[name]
    success = operation.declared["responses"]["200"]
    answer, binary = operation.message(success), "*/*" in success.get("content", {})
    client, sent = answering(httpx.Response(200, content=ARCHIVE if binary else json.dumps(answer or {})))
    query = {RENAMED.get(key, snake(key)): value for key, value in operation.query.items()}

    result = getattr(operation.module, form)(
        *operation.ids, client=client, **query, **operation.body_argument()
    )
    result = await result if inspect.isawaitable(result) else result

    [request] = sent
    assert request.method == operation.method
    path = re.sub(r"\{.*?\}", "{}", operation.path).format(*operation.ids)
    assert str(request.url).partition("?")[0] == f"https://memos.test/notes{path}"
    assert request.url.params == httpx.QueryParams(operation.query)
    assert request.headers["authorization"] == "Bearer the-token"
    assert (json.loads(request.content) if request.content else None) == operation.body
    if answer is None:
        assert result == (ARCHIVE if binary else None)
    else:
        assert result.to_dict() == answer
        assert not result.additional_properties


@pytest.mark.parametrize("name", OPERATIONS)
def test_options_are_left_out_and_an_error_is_raised(name):
    operation = OPERATIONS[name]
    client, sent = answering(httpx.Response(404, json={"code": 5, "message": "gone"}))
    with pytest.raises(NotFound, match="gone"):
        operation.module.sync(*operation.ids, client=client, **operation.body_argument())
    assert "?" not in str(sent[0].url)


@pytest.mark.parametrize("name", [name for name, operation in OPERATIONS.items() if operation.ids])
def test_no_id_reaches_another_route(name):
    operation = OPERATIONS[name]
    client, sent = answering(httpx.Response(200, json={}))
    for position in range(len(operation.ids)):
        ids = operation.ids
        ids[position] = ".."
        with pytest.raises(InvalidId):
            operation.module.sync(*ids, client=client, **operation.body_argument())
    assert sent == []


def test_published_operations_keep_their_import_path_and_route():
    published = Path(__file__).with_name("published.txt").read_text(encoding="utf-8").splitlines()
    present = {f"{name} {each.method} {each.path}" for name, each in OPERATIONS.items()}
    assert [line for line in published if not line.startswith("#") and line not in present] == []
