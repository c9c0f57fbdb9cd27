"""Run by the build in Pyodide under Node, because bytecode fits one version of Python only."""

import compileall
import importlib
import sys
from pathlib import Path
from py_compile import PycInvalidationMode

WORK, SITE = Path("/work"), Path("/lib/python3.14/site-packages")
UNDATED = PycInvalidationMode.UNCHECKED_HASH

for folder in (WORK / "stdlib", SITE):
    if not compileall.compile_dir(
        folder, quiet=1, legacy=True, optimize=2, invalidation_mode=UNDATED
    ):
        sys.exit(f"{folder} doesn't compile.")
    for source in list(folder.rglob("*.py")):
        source.unlink()

if (SITE / "referee").exists():  # The libraries are compiled first, without it.
    importlib.invalidate_caches()
    boot = importlib.import_module("boot")
    templates = boot.load("http://localhost/").app.jinja_env
    for name in templates.list_templates():
        templates.get_template(name)
