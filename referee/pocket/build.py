"""Writes the pocket edition as a folder of static files."""

import base64
import gzip
import hashlib
import json
import pickle
import shutil
import subprocess
import sys
import tarfile
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from flask import Flask, render_template

from referee.pocket.app import create_pocket_app
from referee.web.app import PACKAGE, ROOT, STATIC_TYPES
from referee.web.games import GAMES
from referee.web.support import i18n

HERE = Path(__file__).parent
PYODIDE = "314.0.8"
NPM = (f"pyodide@{PYODIDE}", "ws@8.23.4", "@types/emscripten@1.41.6", "spdx-license-list@6.12.0")
"""Pyodide and the two that it depends on, and the texts of licences."""
# MarkupSafe has no wheel for Pyodide. Any other will do, without its compiled part.
WHEELS = """--python-version 3.14 --only-binary :all: --no-deps --no-compile
    --platform pyemscripten_2026_0_wasm32 --platform manylinux2014_x86_64""".split()
UNUSED = """stdlib/_pyrepl stdlib/multiprocessing stdlib/unittest stdlib/xml* stdlib/pdb.py
    stdlib/doctest.py stdlib/pydoc* stdlib/_pyio.py stdlib/_pydatetime.py stdlib/_pydecimal.py
    stdlib/pickletools.py stdlib/*plib.py stdlib/mailbox.py
    site/bin site/share site/markupsafe/*.so site/pydantic/v1
    site/pydantic/mypy.py site/wtforms/locale site/dateutil/zoneinfo/*.gz
    site/python_calamine/*.pyi""".split()
NODE = """import { loadPyodide } from "pyodide";
    process.on("uncaughtException", ({ message }) => (console.error(message), process.exit(1)));
    const env = { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" };
    const { FS, runPython } = await loadPyodide({ env });
    FS.mkdir("/work");
    FS.mount(FS.filesystems.NODEFS, { root: "." }, "/work");
    FS.mount(FS.filesystems.NODEFS, { root: "site" }, "/lib/python3.14/site-packages");
    runPython(FS.readFile("/work/precompile.py", { encoding: "utf8" }));"""
PAGES = {"index.html": "pocket/install.html", "404.html": "pocket/deep_link.html"}
"""The pages that need no Python, and their templates. Each holds every language."""
TEXT_TYPES = STATIC_TYPES | {".html": "text/html", ".txt": "text/plain; charset=utf-8"}
TYPES = TEXT_TYPES | {".png": "image/png", ".wasm": "application/wasm"}
EVICTED = i18n.lazy_gettext(
    "Referee must download its files again: connect to a network. Your tables are still stored."
)


class BuildError(Exception):
    """Says what is missing, or which step failed."""


def build(target: Path) -> None:
    """`target` is new or empty, or holds an earlier build. It is touched only at the end."""
    node, npm = shutil.which("node"), shutil.which("npm")
    if not (node and npm):
        raise BuildError("The pocket edition is built with Node and npm. Install both first.")
    if any(target.glob("*")) and not (target / "app.tar.xz").exists():
        raise BuildError(f"{target} holds other files. Choose a new or empty folder.")
    with TemporaryDirectory() as folder:
        work, out = Path(folder), Path(folder, "out")
        _run("npm", work, npm, "install", "--prefix", ".", "--ignore-scripts", "--no-audit", *NPM)
        pip = (sys.executable, "-m", "pip", "install", "--target", "site", *WHEELS)
        _run("pip", work, *pip, "--requirement", str(HERE / "requirements.txt"))
        _write_libraries(node, work, out)
        _write_app(node, work, out)
        write_worker(out)
        shutil.copytree(out, target, dirs_exist_ok=True)


def _run(name: str, folder: Path, *command: str) -> None:
    ran = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if ran.returncode:
        raise BuildError(f"{name} failed:\n{(ran.stdout + ran.stderr)[-2000:]}")


def _write_libraries(node: str, work: Path, out: Path) -> None:
    """These are packed before the app is there, so that no change to the app alters them."""
    pyodide = work / "node_modules/pyodide"
    shutil.unpack_archive(pyodide / "python_stdlib.zip", work / "stdlib")
    _trim(work)
    _precompile(node, work)
    (out / f"pyodide-{PYODIDE}").mkdir(parents=True)
    for name in ("pyodide", "pyodide.asm"):  # Not every host knows .mjs.
        shutil.copy(pyodide / f"{name}.mjs", out / f"pyodide-{PYODIDE}/{name}.js")
    _zip(work / "python_stdlib.zip", work / "stdlib")
    # Not every host compresses WebAssembly, so these come compressed. The worker unpacks them.
    for path in (pyodide / "pyodide.asm.wasm", work / "python_stdlib.zip"):
        (out / f"{path.name}.pack").write_bytes(gzip.compress(path.read_bytes(), mtime=0))
    packages = [path for path in work.glob("site/*") if path.suffix != ".dist-info"]
    _tar(out / "packages.tar.xz", packages)
    _write_licences(work, out)


def _write_app(node: str, work: Path, out: Path) -> None:
    app = work / "site/referee"
    shutil.copytree(PACKAGE, app, ignore=shutil.ignore_patterns("__pycache__", "static", "*.js"))
    for name in ("templates", "static"):
        shutil.copytree(ROOT / name, app / name, dirs_exist_ok=True)
    boot = (app / "pocket/boot.py").rename(work / "site/boot.py")
    for po in app.glob("translations/*.po"):
        with po.open("rb") as source, po.with_suffix(".mo").open("wb") as compiled:
            write_mo(compiled, read_po(source))
        po.unlink()
    _precompile(node, work)
    templates = work.glob("site/__jinja2_*")
    _tar(out / "app.tar.xz", [app, boot.with_suffix(".pyc"), *templates])
    _write_pages(create_pocket_app(work / "data"), out)


def _precompile(node: str, work: Path) -> None:
    shutil.copy(HERE / "precompile.py", work)
    _run("Node", work, node, "--input-type=module", "--eval", NODE)


def _trim(work: Path) -> None:
    for path in work.glob("site/babel/locale-data/*.dat"):
        if path.stem not in ("root", *i18n.LANGUAGES):  # An export asks for its decimal sign.
            signs = pickle.loads(path.read_bytes()).get("number_symbols", {}).get("latn", {})
            sign = {"decimal": signs["decimal"]} if "decimal" in signs else {}
            path.write_bytes(pickle.dumps({"number_symbols": {"latn": sign}}, protocol=4))
    for path in list(work.glob("site/bs4/*")):  # Only its decoding is used.
        if path.stem not in ("dammit", "_typing"):
            _remove(path)
    for path in [path for pattern in UNUSED for path in work.glob(pattern)]:
        _remove(path)


def _remove(path: Path) -> None:
    shutil.rmtree(path) if path.is_dir() else path.unlink()


def _write_pages(app: Flask, out: Path) -> None:
    shutil.copytree(HERE / "static", out, dirs_exist_ok=True)
    static = shutil.copytree(ROOT / "static", out / str(app.static_url_path).lstrip("/"))
    path = static / "manifest.webmanifest"
    manifest = json.loads(path.read_text("utf-8"))
    manifest |= {"start_url": "../../", "scope": "../../", "display": "standalone"}
    manifest["icons"] += [{"src": "../../icon.png", "sizes": "512x512", "purpose": "any maskable"}]
    path.write_text(json.dumps(manifest), "utf-8")
    with app.test_request_context():
        for name, template in PAGES.items():
            (out / name).write_bytes(render_template(template, speaking=_speaking).encode())


def _speaking() -> Iterator[str]:
    """Each language's code, while texts are in that language."""
    for code in i18n.LANGUAGES:
        before = i18n.current.set(i18n.language(code))
        yield code
        i18n.current.reset(before)


def _write_licences(work: Path, out: Path) -> None:
    """Pyodide's package brings none, so its parts' are the standard texts."""
    parts = [(HERE / "NOTICE").read_text("utf-8")]
    for name in "MPL-2.0 Python-2.0.1 MIT BSD-2-Clause BSD-3-Clause Zlib bzip2-1.0.6".split():
        text = (work / f"node_modules/spdx-license-list/licenses/{name}.json").read_text("utf-8")
        parts.append(f"{name}\n\n{json.loads(text)['licenseText']}")
    site = work / "site"
    for path in sorted(filter(Path.is_file, site.glob("**/LICEN[CS]E*"))):
        parts.append(f"{path.relative_to(site).as_posix()}\n\n{path.read_text('utf-8')}")
    (out / "licences.txt").write_bytes(f"\n\n{'=' * 79}\n\n".join(parts).encode())


def _zip(target: Path, folder: Path) -> None:
    """Every entry has the same date."""
    with zipfile.ZipFile(target, "w") as archive:
        for path in sorted(filter(Path.is_file, folder.rglob("*"))):
            entry = zipfile.ZipInfo(path.relative_to(folder).as_posix())
            archive.writestr(entry, path.read_bytes())


def _tar(target: Path, paths: Iterable[Path]) -> None:
    with tarfile.open(target, "w:xz", format=tarfile.USTAR_FORMAT) as archive:
        for path in sorted(paths):
            archive.add(path, path.name, filter=_without_time_or_owner)


def _without_time_or_owner(found: tarfile.TarInfo) -> tarfile.TarInfo:
    entry = tarfile.TarInfo(found.name)
    entry.type, entry.size = found.type, found.size
    return entry


def _describe(path: Path) -> dict[str, object]:
    """Git may change a text's line ends on the way to the host, so the hash is of the rest."""
    suffix, data = Path(path.name.removesuffix(".pack")).suffix, path.read_bytes()
    if is_text := suffix in TEXT_TYPES:
        data = data.replace(b"\r", b"")
    return {
        "size": len(data),
        "hash": base64.b64encode(hashlib.sha256(data).digest()).decode(),
        "type": TYPES.get(suffix, "application/octet-stream"),
        "isText": is_text,
    }


def _fault_pages(app: Flask) -> dict[str, str]:
    """The worker holds these itself, so that the backup needs neither Python nor any file."""
    script = (HERE / "static/downloads.js").read_text("utf-8")
    with app.test_request_context():
        return {code: render_template("pocket/fault.html", script=script) for code in _speaking()}


def _routes(app: Flask) -> list[str]:
    """The first part of each address that Python answers, and the worker's backup."""
    rules = app.url_map.iter_rules()
    parts = {rule.rule.split("/")[1] for rule in rules if rule.endpoint != "static"}
    return sorted({"backup", *GAMES, *(part for part in parts if not part.startswith("<"))})


def write_worker(out: Path) -> None:
    """It lists the other files by their hashes, so it changes whenever any of them does."""
    files = {}
    for path in sorted(out.rglob("*.*")):
        name = path.relative_to(out).as_posix()
        if not name.startswith(("index.html", "404.html", "worker.js", "pyodide-")):
            files[name] = _describe(path)
    parts = ("files.js", "static/disk.js", "worker.js")
    code = "\n".join((HERE / name).read_text("utf-8") for name in parts)
    with TemporaryDirectory(ignore_cleanup_errors=True) as data:
        app = create_pocket_app(Path(data))
    facts = {
        "version": hashlib.sha256(f"{files}{code}".encode()).hexdigest()[:12],
        "files": files,
        "routes": _routes(app),
        "evicted": {language: str(EVICTED) for language in _speaking()},
        "fault": _fault_pages(app),
    }
    (out / "worker.js").write_text(
        f'import {{ loadPyodide }} from "./pyodide-{PYODIDE}/pyodide.js";\n'
        f'import createPyodideModule from "./pyodide-{PYODIDE}/pyodide.asm.js";\n'
        f"const BUILD = {json.dumps(facts)};\n{code}",
        "utf-8",
        newline="\n",
    )
