"""The deployment files, read as their programs read them."""

import json
import re
import shlex

import yaml

from tests.support.programs import ROOT


def _text(path):
    return (ROOT / path).read_text("utf-8")


def _lines(text):
    return [line.strip() for line in text.splitlines() if line.strip() and not line.lstrip().startswith("#")]


def assignments(words):
    return dict(word.split("=", 1) for word in words)


# (instruction, argument), in order.
DOCKERFILE = [tuple(line.split(None, 1)) for line in _lines(_text("Dockerfile").replace("\\\n", ""))]
DOCKERIGNORE = _lines(_text(".dockerignore"))
COMPOSE = yaml.safe_load(_text("deploy/compose.yaml"))
REPLICAS = {name: service for name, service in COMPOSE["services"].items() if "build" in service}
NGINX_CONF = _text("deploy/nginx.conf")
SETTINGS = assignments(_lines(_text("deploy/settings.env")))
# What the operator turns on by taking the `#` away.
OPTIONAL_SETTINGS = dict(re.findall(r"^#(\w+)=(.*)", _text("deploy/settings.env"), re.MULTILINE))


def instructions(name):
    return [argument for instruction, argument in DOCKERFILE if instruction == name]


IMAGE_ENV = assignments(shlex.split(" ".join(instructions("ENV"))))
IMAGE_COMMAND = json.loads(instructions("CMD")[-1])
HEALTH_CHECK = json.loads(instructions("HEALTHCHECK")[-1].partition("CMD")[2])
COPIED = [source for argument in instructions("COPY") for source in argument.split()[:-1]]
