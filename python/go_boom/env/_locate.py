"""Finds the npm package whose engine the environments play on."""

from __future__ import annotations

import json
import os
import shutil
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

PACKAGE_VARIABLE = "GO_BOOM_PACKAGE"


def find_server() -> Path | None:
    named = os.environ.get(PACKAGE_VARIABLE)
    scripts = (folder / "dist/src/tools/env/main.js" for folder in ([Path(named)] if named else _likely_folders()))
    return next((script for script in scripts if script.is_file()), None)


def _likely_folders() -> Iterator[Path]:
    # The one that holds this file, then the one from which pip installed it.
    yield from list(Path(__file__).resolve().parents)[3:4]
    for distribution in metadata.distributions(name="go-boom"):
        url = json.loads(distribution.read_text("direct_url.json") or "{}").get("url", "")
        if url.startswith("file:"):
            yield Path(url2pathname(urlparse(url).path)).parent
    for folder in (Path.cwd(), *Path.cwd().parents):
        yield folder / "node_modules/go-boom"
    if command := shutil.which("go-boom"):
        yield from list(Path(command).resolve().parents)[3:4]
