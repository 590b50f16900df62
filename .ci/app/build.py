"""Assembles the offline app. `.ci/build-app` runs this with the toolchain's Python: build.py FOLDER CACHE.

index.html, service-worker.js, manifest.webmanifest, icons/     at addresses that never change
release/HASH/                                                   all else, so that two releases cannot mix
"""

import gzip
import hashlib
import json
import shutil
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import NoReturn

import bundles
import packages
from bundles import Files
from extensions import compile_extensions
from licences import licences

PROJECT = Path(__file__).resolve().parents[2]
HOST = PROJECT / "cli/gourdian_app/offline"
UNNAMED = "release/not-named-yet/"  # a release is named after its files, index.html among them
OUTPUTS = ("index.html", "service-worker.js", "manifest.webmanifest", "icons", "release")
PAPER, DARK_PAPER = "#f6efe2", "#19151b"
ICON_SIZES = (180, 192, 512)
NOT_BUNDLED = (".js", ".ts", ".css", ".npz")  # the page's own files, and the weights

HEAD = f"""\
<meta http-equiv="Content-Security-Policy" content="default-src 'self'; \
script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data:; base-uri 'none'; form-action 'none'">
<meta name="theme-color" content="{PAPER}" media="(prefers-color-scheme: light)">
<meta name="theme-color" content="{DARK_PAPER}" media="(prefers-color-scheme: dark)">
<link rel="manifest" href="manifest.webmanifest">
<link rel="apple-touch-icon" href="icons/180.png">
<script defer src="{UNNAMED}support.js"></script>"""

MANIFEST = {
    "name": "Gourdian",
    "description": "A good move, beside your cards, for Pumpkin Patch: Bad Seeds and Farmageddon.",
    "start_url": "./",
    "scope": "./",
    "display": "standalone",
    "background_color": PAPER,
    "theme_color": PAPER,
    "icons": [
        {
            "src": f"icons/{size}.png",
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": "any maskable",
        }
        for size in ICON_SIZES
    ],
}


def build(cache: Path) -> Files:
    downloads = cache / "packages"
    pyodide, wheels = packages.from_npm(downloads, packages.PYODIDE), packages.wheels(downloads)
    libraries = bundles.installed(wheels)
    own = bundles.own_packages(PROJECT) | compile_extensions(PROJECT, pyodide, cache / "extensions")
    release, templates = run_application(pyodide, libraries | own)
    release |= worker_files(pyodide, libraries, own | templates)
    release |= {name: contents for name, contents in read_folder(HOST).items() if name.endswith(".js")}
    # With a byte order mark, since many hosts name no charset.
    release["licences.txt"] = licences(PROJECT, wheels, downloads).encode("utf-8-sig")
    prefix = f"release/{sha256(json.dumps(hashes(release)).encode())[:12]}/"
    page = release.pop("index.html").decode().replace(UNNAMED, prefix)
    service_worker = release.pop("service-worker.js")
    site = {prefix + name: contents for name, contents in release.items()}
    site["manifest.webmanifest"] = json.dumps(MANIFEST, indent=2).encode()
    site |= {f"icons/{size}.png": icon(release["static/icon.svg"].decode(), size) for size in ICON_SIZES}
    preamble = f"const RELEASE = {json.dumps({'page': page, 'files': hashes(site)}, indent=1)};\n\n"
    return site | {"index.html": page.encode(), "service-worker.js": preamble.encode() + service_worker}


def run_application(pyodide: Path, installed: Files) -> tuple[Files, Files]:
    """Returns the application's static files, and the compiled templates that it adds to its package."""
    with TemporaryDirectory() as folder, TemporaryDirectory() as site:
        write_folder(Path(folder), installed)
        script = Path(__file__).with_name("pages.mjs")
        subprocess.run(["node", script, pyodide, folder, site, HEAD, UNNAMED], check=True)
        added = {name: data for name, data in read_folder(Path(folder)).items() if name not in installed}
        return read_folder(Path(site)), added


def worker_files(pyodide: Path, libraries: Files, own: Files) -> Files:
    """Gourdian is bundled apart from the rest, so that most updates download only that."""
    weights = {name: own[name] for name in sorted(own) if name.endswith(".npz")}
    for_python = {name: contents for name, contents in own.items() if not name.endswith(NOT_BUNDLED)}
    packed = {
        "python.bin": (pyodide / "pyodide.asm.wasm").read_bytes(),
        "libraries.bin": bundles.bundle(bundles.standard_library(pyodide) | libraries),
        "gourdian.bin": bundles.bundle(for_python),
    }
    facts = {
        "bundles": {name: len(contents) for name, contents in packed.items()},
        "weights": {name: len(contents) for name, contents in weights.items()},
        "lockInfo": json.loads((pyodide / "pyodide-lock.json").read_bytes())["info"],
    }
    exports = [f"export const {name} = {json.dumps(value)};\n" for name, value in facts.items()]
    files = {name: gzip.compress(contents, compresslevel=7, mtime=0) for name, contents in packed.items()}
    files |= {f"weights/{PurePosixPath(name).name}": contents for name, contents in weights.items()}
    files["release.js"] = "".join(exports).encode()
    # Some hosts do not know .mjs for JavaScript, and a browser then refuses the module.
    files["pyodide.js"] = (pyodide / "pyodide.mjs").read_bytes()
    files["pyodide-runtime.js"] = (pyodide / "pyodide.asm.mjs").read_bytes()
    return {f"worker/{name}": contents for name, contents in files.items()}


def icon(drawing: str, size: int) -> bytes:
    """With a margin, since a home screen crops it to a shape of its own."""
    framed = (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">'
        f'<rect width="100" height="100" fill="{PAPER}"/>'
        f'<svg x="19" y="19" width="62" height="62">{drawing}</svg></svg>'
    )
    command = ["resvg", "--quiet", "--skip-system-fonts", f"--width={size}", "--resources-dir=.", "-", "-c"]
    return subprocess.run(command, input=framed.encode(), stdout=subprocess.PIPE, check=True).stdout


def sha256(contents: bytes) -> str:
    return hashlib.sha256(contents).hexdigest()


def hashes(files: Mapping[str, bytes]) -> dict[str, str]:
    return {name: sha256(files[name]) for name in sorted(files)}


def read_folder(folder: Path) -> Files:
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


def write_folder(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, contents in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(contents)


def check_destination(folder: Path) -> None:
    """Only an earlier build is ever written over."""
    worker = folder / "service-worker.js"
    is_earlier_build = worker.is_file() and worker.read_bytes().startswith(b"const RELEASE = ")
    taken = [name for name in OUTPUTS if (folder / name).exists()]
    if folder.exists() and not folder.is_dir():
        fail(f"{folder} is not a folder")
    if taken and not is_earlier_build:
        fail(f"{folder / taken[0]} is already there, and is not from an earlier build")


def fail(message: str) -> NoReturn:
    print(f"build-app: {message}", file=sys.stderr)
    sys.exit(2)


def main(folder: Path, cache: Path) -> None:
    try:
        check_destination(folder)
        folder.mkdir(parents=True, exist_ok=True)
        site = build(cache)
        for earlier in folder.glob("release/" + "[0-9a-f]" * 12):
            shutil.rmtree(earlier)
        write_folder(folder, site)
    except subprocess.CalledProcessError as fault:
        fail(f"this step failed: {' '.join(map(str, fault.cmd[:4]))}")
    except OSError as fault:
        fail(str(fault))
    print(f"{folder}: {len(site)} files, {sum(map(len, site.values())) / 1e6:.1f} MB")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
