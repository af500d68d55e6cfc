import importlib

import pytest


@pytest.fixture
def generation(memos):
    """The package for the release behind `memos`."""
    return importlib.import_module(f"memos_client.{'v26_11' if memos.release == '26.11' else 'v0_31'}")


@pytest.fixture
def client(memos, generation):
    with generation.connect(memos.url, memos.token) as connected:
        yield connected


@pytest.fixture
def operation(generation):
    return lambda name: importlib.import_module(f"{generation.__name__}.api.{name}")
