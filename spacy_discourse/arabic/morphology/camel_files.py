"""Finding CAMeL Tools' data and importing its code, without letting it download anything."""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

from .analysis import MissingBackEndError, require_package

_VARIABLE = "CAMELTOOLS_DATA"
_EMPTY_CATALOGUE = '{"version": "none", "packages": {}, "components": {}}'


def _catalogue_path() -> Path:
    default = "~/AppData/Roaming/camel_tools" if sys.platform == "win32" else "~/.camel_tools"
    return Path(os.environ.get(_VARIABLE, default)).expanduser() / "catalogue.json"


def find_database(name: str) -> Path:
    package = f"morphology-db-{name.removeprefix('calima-')}"
    return _find(name, "MorphologyDB", "morphology.db", package)


def find_mle_model(name: str) -> Path:
    return _find(name, "DisambigMLE", "model.json", f"disambig-mle-{name}")


def _find(name: str, component: str, file_name: str, package: str) -> Path:
    path = Path(name).expanduser()
    if path.is_dir():
        path /= file_name
    if path.is_file():
        return path.resolve()
    if path.suffix or len(path.parts) > 1:
        raise MissingBackEndError(
            f"There is no file {path}. Correct the path, or name one of CAMeL Tools' own "
            "data sets, such as 'calima-msa-r13'."
        )
    catalogue = _catalogue_path()
    folders = _read_catalogue(catalogue, component)
    if folders and name not in folders:
        raise MissingBackEndError(
            f"{catalogue} lists no {component} named {name!r}. "
            f"Give a path, or one of: {', '.join(sorted(folders))}."
        )
    if not folders or not (folders[name] / file_name).is_file():
        raise MissingBackEndError(
            f"CAMeL Tools' {component} {name!r} is not in {catalogue.parent}. "
            f"Download it with `camel_data -i {package}`, or give the path of a file."
        )
    return (folders[name] / file_name).resolve()


def _read_catalogue(catalogue: Path, component: str) -> dict[str, Path]:
    if not catalogue.is_file():
        return {}
    try:
        components = json.loads(catalogue.read_text(encoding="utf-8"))["components"]
        datasets = components[component]["datasets"] if component in components else {}
        return {name: catalogue.parent / "data" / one["path"] for name, one in datasets.items()}
    except (ValueError, KeyError, TypeError) as error:
        raise MissingBackEndError(
            f"Cannot read {catalogue} ({error!r}). Delete it, then run `camel_data -u`."
        ) from None


@contextmanager
def _without_catalogue() -> Iterator[None]:
    """Importing CAMeL Tools downloads a missing catalogue, so show it an empty one.

    The modules are then forgotten, or the user's own imports would see that catalogue too.
    """
    loaded, setting = set(sys.modules), os.environ.get(_VARIABLE)
    with TemporaryDirectory() as folder:
        Path(folder, "catalogue.json").write_text(_EMPTY_CATALOGUE, encoding="utf-8")
        os.environ[_VARIABLE] = folder
        try:
            yield
        finally:
            if setting is None:
                del os.environ[_VARIABLE]
            else:
                os.environ[_VARIABLE] = setting
            for name in set(sys.modules) - loaded:
                parent, _, child = name.rpartition(".")
                if name.partition(".")[0] == "camel_tools":
                    del sys.modules[name]
                    if parent in loaded:
                        vars(sys.modules[parent]).pop(child, None)


@cache
def import_camel() -> SimpleNamespace:
    """The classes that we use. They are always given paths, so they need no catalogue."""
    require_package("camel_tools", "camel-tools", "camel")
    try:
        with _without_catalogue():
            from camel_tools.disambig.mle import MLEDisambiguator
            from camel_tools.morphology.analyzer import Analyzer
            from camel_tools.morphology.database import MorphologyDB
            from camel_tools.morphology.errors import MorphologyError
    except ImportError as error:
        raise MissingBackEndError(
            f"CAMeL Tools is incomplete ({error}). Run `pip install camel-tools`."
        ) from error
    return SimpleNamespace(
        Analyzer=Analyzer,
        MLEDisambiguator=MLEDisambiguator,
        MorphologyDB=MorphologyDB,
        MorphologyError=MorphologyError,
    )
