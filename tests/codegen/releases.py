"""Made-up releases: our specs, changed as upstream might change its own."""

from openapi.tools import spec


def held(generation):
    return spec.parse(spec.held_specs()[generation], generation)


def rename_a_field(document):
    fields = document["components"]["schemas"]["Memo"]["properties"]
    fields["starred"] = fields.pop("pinned")


def remove_a_route(document):
    del document["paths"]["/api/memos/{memo}/shares/{share}"]


def remove_an_unused_route(document):
    del document["paths"]["/api/ai:transcribe"]


def add_an_enum_value(document):
    document["components"]["schemas"]["Memo"]["properties"]["visibility"]["enum"].append("FRIENDS")


def print_as_upstream_does(document):
    """No change to the API: upstream's path for instance settings, its `allOf`, and other wording."""
    settings = document["paths"]["/api/instance/{instance}/*"] = document["paths"].pop(
        "/api/instance/settings/{setting}"
    )
    for operation in settings.values():
        operation["parameters"][0]["name"] = "instance"
        operation["description"] = 'Ends in a "quote", after """ and a \\ of all things: "'
    memo = document["components"]["schemas"]["Memo"]
    memo["properties"]["location"] = {"allOf": [memo["properties"]["location"]], "description": "Where."}
    memo["properties"] = dict(reversed(memo["properties"].items()))


def release(*mutations):
    document = held("v26_11")
    for mutate in mutations:
        mutate(document)
    return document
