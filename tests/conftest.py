import os
import shutil
from copy import copy
from pathlib import Path

import pytest
from flask import Flask
from hypothesis import settings
from jinja2 import FileSystemBytecodeCache

from referee.web.app import create_app
from referee.web.games import GAMES
from referee.web.support import db
from referee.web.support.security import Quota
from referee.web.support.turns import Turns
from tests.helpers import Api

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _compile_templates_once(tmp_path_factory):
    cache = FileSystemBytecodeCache(tmp_path_factory.mktemp("templates"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Flask, "jinja_options", {"bytecode_cache": cache})
        yield


@pytest.fixture(scope="session")
def _unused_app(tmp_path_factory):
    return create_app(tmp_path_factory.mktemp("unused"))


@pytest.fixture
def app(_unused_app, tmp_path, monkeypatch):
    """A fresh database, config and quota. Making all of an app takes longer than most tests."""
    app = _unused_app
    folder = shutil.copytree(app.instance_path, tmp_path / "data")
    monkeypatch.setattr(app, "instance_path", str(folder))
    monkeypatch.setattr(app, "config", copy(app.config))
    monkeypatch.setattr(app, "extensions", app.extensions | {"quota": Quota(), "turns": Turns()})
    db.init_app(app, GAMES)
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
