"""Checks an exchange against a release's OpenAPI document, undeclared keys and parameters included."""

import json
import re
from functools import cache
from pathlib import Path

import yaml
from jsonschema_path import SchemaPath
from openapi_core import V30RequestValidator, V30ResponseValidator
from openapi_core.testing import MockRequest, MockResponse

SPECS = Path(__file__).parents[2] / "openapi"
OVERLAY = Path(__file__).with_name("overlay_0_30.yaml")
SAMPLE = 25
TIMESTAMP = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)")
ENUM_NAME = re.compile(r"[A-Z][A-Z0-9_]{1,40}")


@cache
def _load(path):
    return yaml.load(path.read_text("utf-8"), getattr(yaml, "CSafeLoader", yaml.SafeLoader))


def _merged(base, overlay):
    if not (isinstance(base, dict) and isinstance(overlay, dict)):
        return overlay
    return base | {key: _merged(base.get(key), value) for key, value in overlay.items()}


def _strict(node, schemas, *, request):
    """Forbid undeclared keys, and drop the marks that Memos itself does not keep to."""
    if isinstance(node, list):
        return [_strict(item, schemas, request=request) for item in node]
    if not isinstance(node, dict):
        return node
    if node.get("nullable") is True and (target := node.get("allOf", [node])[0].get("$ref")):
        # OpenAPI 3.0 ignores `nullable` beside a reference.
        node = schemas[target.rpartition("/")[2]] | {"nullable": True}
    node = {key: _strict(value, schemas, request=request) for key, value in node.items()}
    if node.get("type") == "object":
        node.setdefault("additionalProperties", False)
        if request:
            node.pop("required", None)  # it describes a stored resource, not a request
    # Write-only fields come back as "", and read-only ones are ignored on the way in.
    return {key: value for key, value in node.items() if key not in ("readOnly", "writeOnly")}


def _shape(value):
    """All that a schema can tell apart, so that values of one shape need only one validation."""
    if isinstance(value, dict):
        return frozenset((key, _shape(item)) for key, item in value.items())
    if isinstance(value, list):
        return "list", frozenset(map(_shape, value[:SAMPLE]))
    if isinstance(value, str):
        return "time" if TIMESTAMP.fullmatch(value) else value if ENUM_NAME.fullmatch(value) else str
    return type(value)


def _condensed(value):
    """One item of each shape in every list."""
    if isinstance(value, dict):
        return {key: _condensed(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_condensed(item) for item in {_shape(item): item for item in value[:SAMPLE]}.values()]
    return value[:100] if isinstance(value, str) else value


def _describe(error):
    causes = getattr(error.__cause__, "schema_errors", ())
    found = "; ".join(f"{cause.json_path}: {cause.message[:200]}" for cause in causes)
    return found or f"{error} {error.__cause__ or ''}"[:400]


class Spec:
    def __init__(self, document):
        def prepared(request):
            strict = _strict(document, document["components"]["schemas"], request=request)
            # Without servers, any host matches; without security, a call with no token is allowed.
            return SchemaPath.from_dict(strict | {"servers": [{"url": "/"}], "security": []})

        self._paths = document["paths"]
        self._patterns = {path: re.compile(re.sub(r"\{[^}]+\}", "[^/:]+", path)) for path in self._paths}
        self._requests = V30RequestValidator(prepared(True))
        self._responses = V30ResponseValidator(prepared(False))
        self._verdicts = {}

    def problems(self, request, response, *, base="", check_request=True):
        """What is wrong with the exchange, as a list of sentences. `base` is the instance's sub-path."""
        path = request.url.raw_path.partition(b"?")[0].decode().removeprefix(base)
        method = request.method.lower()
        template = next((each for each, pattern in self._patterns.items() if pattern.fullmatch(path)), None)
        is_json = "json" in response.headers.get("Content-Type", "")
        if method not in self._paths.get(template, ()):
            # Asking for what a release lacks is how it is detected, but such a call must not succeed.
            answered = path.startswith("/api/") and response.is_success and is_json
            found = ["no such operation"] if answered else []
        else:
            found = self._request_problems(request, method, template) if check_request else []
            if is_json:
                found = found + self._response_problems(response, method, template)
        return [f"{request.method} {path}: {problem}" for problem in found]

    def _mock(self, method, template, **parts):
        arguments = dict.fromkeys(re.findall(r"\{([^}]+)\}", template), "x")
        return MockRequest("http://memos", method, template, template, view_args=arguments, **parts)

    def _request_problems(self, request, method, template):
        operation, query = self._paths[template][method], dict(request.url.params)
        declared = {each["name"] for each in operation.get("parameters", ()) if each["in"] == "query"}
        if undeclared := set(query) - declared:
            return [f"request: undeclared parameters {sorted(undeclared)}"]
        try:
            body = json.loads(request.content) if request.content else None
        except ValueError:
            return ["request: the body is not JSON"]
        if body is not None and "requestBody" not in operation:
            return ["request: undeclared body"]
        values = {
            name: int if value.isdigit() else value if value in ("true", "false") else _shape(value)
            for name, value in query.items()
        }
        key = (method, template, frozenset(values.items()), _shape(body))
        if key not in self._verdicts:
            data = None if body is None else json.dumps(_condensed(body)).encode()
            errors = self._requests.iter_errors(self._mock(method, template, args=query, data=data))
            self._verdicts[key] = [f"request: {_describe(error)}" for error in errors]
        return self._verdicts[key]

    def _response_problems(self, response, method, template):
        body = response.json()
        if response.is_success and not self._paths[template][method]["responses"]["200"].get("content"):
            return [] if body == {} else ["response: a body where none is declared"]
        key = (method, template, response.is_success, _shape(body))
        if key not in self._verdicts:
            reply = MockResponse(json.dumps(_condensed(body)).encode(), response.status_code)
            errors = self._responses.iter_errors(self._mock(method, template), reply)
            self._verdicts[key] = [f"response: {_describe(error)}" for error in errors]
        return self._verdicts[key]


@cache
def spec_of(release):
    """Source builds from before 0.31 report `dev`, and are checked as 0.30 is."""
    document = _load(SPECS / ("v26_11.yaml" if release == "26.11" else "v0_31.yaml"))
    return Spec(_merged(document, _load(OVERLAY)) if release in ("0.30", "dev") else document)
