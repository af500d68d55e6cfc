"""What we change in a spec, ours or upstream's, before generating. Each repair says why."""

import json

from .spec import Json, operations


def mend_the_settings_path(spec: Json) -> None:
    """Upstream prints `/instance/{instance}/*`, which no request matches."""
    for path in [path for path in spec["paths"] if path.endswith("/instance/{instance}/*")]:
        spec["paths"][path.replace("{instance}/*", "settings/{setting}")] = spec["paths"].pop(path)
    for _, path, operation in operations(spec):
        for parameter in operation.get("parameters", []):
            if parameter["name"] == "instance" and path.endswith("/settings/{setting}"):
                parameter["name"] = "setting"


def shorten_names(spec: Json) -> None:
    """`api.memo.list_memos` reads better than `api.memo_service.memo_service_list_memos`."""
    for _, _, operation in operations(spec):
        service, _, name = operation["operationId"].rpartition("_")
        operation["operationId"] = name
        operation["tags"] = [service.removesuffix("Service")]


def make_fields_optional(spec: Json) -> None:
    """`required` describes a stored resource; a PATCH sends only the fields it changes."""
    for schema in spec["components"]["schemas"].values():
        schema.pop("required", None)


def keep_only_the_success(spec: Json) -> None:
    """Errors are raised, so they must not be part of an operation's return type."""
    for _, _, operation in operations(spec):
        operation["responses"] = {"200": operation["responses"]["200"]}


def type_the_binary_answers(spec: Json) -> None:
    """Upstream declares an export as `*/*` with no schema, which the generator would drop."""
    binary = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
    for _, _, operation in operations(spec):
        success = operation["responses"]["200"]
        if "*/*" in success.get("content", {}):
            success["content"] = binary


def move_parameter_descriptions(spec: Json) -> None:
    """The generator reads a parameter's description from its schema."""
    for _, _, operation in operations(spec):
        for parameter in operation.get("parameters", []):
            if "description" in parameter:
                parameter["schema"]["description"] = parameter["description"]


REPAIRS = (
    mend_the_settings_path,
    shorten_names,
    make_fields_optional,
    keep_only_the_success,
    type_the_binary_answers,
    move_parameter_descriptions,
)


def apply(spec: Json) -> Json:
    """A repaired copy of the spec."""
    # Through JSON, so that YAML's aliases are unshared and a bare 200 becomes "200".
    repaired: Json = json.loads(json.dumps(spec, default=str))
    for repair in REPAIRS:
        repair(repaired)
    return repaired
