import os
from pathlib import Path

import pytest
from flask import Flask
from hypothesis import settings
from jinja2 import FileSystemBytecodeCache

from referee.web.app import create_app
from tests.helpers import Api

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _compile_templates_once(tmp_path_factory):
    cache = FileSystemBytecodeCache(tmp_path_factory.mktemp("templates"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Flask, "jinja_options", {"bytecode_cache": cache})
        yield


@pytest.fixture
def app(tmp_path):
    app = create_app(tmp_path / "data")
    app.testing = True
    return app


@pytest.fixture
def client(app):
    return app.test_client()


@pytest.fixture
def api(client):
    return Api(client)


@pytest.fixture(scope="session")
def shared_api(tmp_path_factory):
    """One app for the many tests that need no database of their own."""
    app = create_app(tmp_path_factory.mktemp("data"))
    app.testing = True
    return Api(app.test_client())


@pytest.fixture(scope="session")
def corpus():
    """The folder of real Skat records, which are not ours to distribute."""
    folder = os.environ.get("REFEREE_CORPUS")
    if not folder:
        pytest.skip("set REFEREE_CORPUS to the folder of real Skat records")
    return Path(folder)
