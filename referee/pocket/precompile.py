"""Run by the build in Pyodide under Node, because bytecode fits one version of Python only."""

import compileall
import importlib
import sys
from pathlib import Path
from py_compile import PycInvalidationMode

WORK, SITE = Path("/work"), Path("/lib/python3.14/site-packages")
UNDATED = PycInvalidationMode.UNCHECKED_HASH

has_app = (SITE / "referee").exists()
for folder in [SITE / "referee"] if has_app else [WORK / "stdlib", SITE]:
    if not compileall.compile_dir(
        folder, quiet=1, legacy=True, optimize=2, invalidation_mode=UNDATED
    ):
        sys.exit(f"{folder} doesn't compile.")
    for source in list(folder.rglob("*.py")):
        source.unlink()

if has_app:
    importlib.invalidate_caches()
    boot = importlib.import_module("referee.pocket.boot")
    templates = boot.load("http://localhost/").app.jinja_env
    for name in templates.list_templates():
        templates.get_template(name)
