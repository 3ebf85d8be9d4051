"""Gives a trial its own folder where a library would give all trials the same one."""

from __future__ import annotations

import os

from .report import after

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_trial = os.environ.get("LONGHAUL_TRIAL")


def separate_hydra_folder(utils: Any, config: Any) -> None:
    """Trials that start within one second would share a folder that is named after the time."""
    written = utils.OmegaConf.to_container(config, resolve=False)
    for key, text in _timed_keys(written, "hydra.run.dir", set()) if _trial else ():
        if not text.endswith(str(_trial)):
            with utils.read_write(config), utils.read_write(config.hydra):
                utils.OmegaConf.update(config, key, f"{text.rstrip('/')}_{_trial}")
        return


def _timed_keys(written: Any, key: str, seen: set[str]) -> Iterator[tuple[str, str]]:
    """Those that use `${now:…}`, among this key and all that it refers to."""
    import re

    text = written
    for step in key.split("."):
        text = text.get(step) if isinstance(text, dict) else None
    if isinstance(text, str) and key not in seen:
        if "${now:" in text:
            yield key, text
        for other in re.findall(r"\$\{([\w.]+)\}", text):
            yield from _timed_keys(written, other, seen | {key})


def patch_lightning(module: Any) -> None:
    """The default root is the working folder, in which trials race for `version_N` and find each other's checkpoints."""

    def on_trainer_init(_: None, connector: Any, *args: Any, **kwargs: Any) -> None:
        here, out = os.getcwd(), os.path.realpath(os.environ["LONGHAUL_OUT"])
        is_own = not _trial or _trial in here or (here + os.sep).startswith(out + os.sep)
        if not is_own and connector.trainer._default_root_dir == here:
            connector.trainer._default_root_dir = out

    after(getattr(module, "_CallbackConnector", None) or module.CallbackConnector, "on_trainer_init", on_trainer_init)
