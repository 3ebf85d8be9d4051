"""Leads Python to the frozen copy of the project's code, by whatever path it would have reached the original."""

from __future__ import annotations

import os
import sys
from importlib import machinery as m

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_tree, *_roots = os.environ.get("LONGHAUL_CODE", "").split("\n")


def _copy_of(path: str) -> str | None:
    real = os.path.realpath(path)
    if not any((real + os.sep).startswith(os.path.join(root, "")) for root in _roots):
        return None
    copy = os.path.realpath(_tree) + real
    # What was not frozen is a link in the tree.
    return copy if os.path.exists(copy) and os.path.realpath(copy) == copy else None


def _find_in_copy(entry: str) -> Any:
    copy = _copy_of(entry)
    if copy is None:
        raise ImportError(entry)
    return m.FileFinder(
        copy,
        (m.ExtensionFileLoader, m.EXTENSION_SUFFIXES),
        (m.SourceFileLoader, m.SOURCE_SUFFIXES),
        (m.SourcelessFileLoader, m.BYTECODE_SUFFIXES),
    )


def _redirect_editable_installs() -> None:
    """setuptools' finder does not go by `sys.path`. It maps each package to its folder, and a module to its stem."""
    for name, module in list(sys.modules.items()):
        mapping = getattr(module, "MAPPING", {}) if name.startswith("__editable__") else {}
        for package, path in mapping.items():
            mapping[package] = _copy_of(path) or (_copy_of(path + ".py") or path + ".py")[:-3]


def _run_copy_of_script() -> None:
    """Python opens its script after this, by a name that it has noted already."""
    script, *arguments = getattr(sys, "argv", [""])
    copy = _copy_of(script) if script not in ("", "-", "-c", "-m") else None
    if copy is not None:
        with open("/proc/self/cmdline", "rb") as file:
            command = file.read().split(b"\0")[:-1]
        os.execv(sys.executable, [sys.executable, *command[1 : -1 - len(arguments)], copy, *arguments])


def redirect() -> None:
    _run_copy_of_script()
    _redirect_editable_installs()
    sys.path_hooks.insert(0, _find_in_copy)
    for entry in [entry for entry in sys.path_importer_cache if _copy_of(entry)]:
        del sys.path_importer_cache[entry]


def patch_shutil(module: Any) -> None:
    """`rmtree` refuses a link. A script that clears a folder to start afresh gets a new one, and the original stays."""
    if not _tree:
        return
    import functools

    original = module.rmtree

    @functools.wraps(original)
    def rmtree(path: Any, *args: Any, **kwargs: Any) -> None:
        place = os.path.abspath(os.fsdecode(path))
        is_in_tree = (os.path.realpath(os.path.dirname(place)) + os.sep).startswith(os.path.realpath(_tree) + os.sep)
        if is_in_tree and os.path.islink(place) and kwargs.get("dir_fd") is None:
            os.unlink(place)
        else:
            original(path, *args, **kwargs)

    module.rmtree = rmtree
