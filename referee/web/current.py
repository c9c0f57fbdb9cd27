"""The running app's store."""

from typing import cast

from flask import current_app
from werkzeug.local import LocalProxy

from referee.tables.store import Store

store = cast(Store, LocalProxy(lambda: current_app.extensions["store"]))
