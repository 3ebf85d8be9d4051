"""Gives a trial its own folder where a library would give all trials the same one."""

from __future__ import annotations

import os

from .report import after

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_trial = os.environ.get("LONGHAUL_TRIAL")


def separate_hydra_folder(utils: Any, config: Any) -> None:
    """Trials that start within one second would share a folder that is named after the time."""
    folder = utils.OmegaConf.to_container(config.hydra.run, resolve=False)["dir"]
    if _trial and "${now:" in folder and not folder.endswith(_trial):
        with utils.read_write(config.hydra.run):
            config.hydra.run.dir = f"{folder.rstrip('/')}_{_trial}"


def patch_lightning(module: Any) -> None:
    """The default root is the working folder, in which trials race for `version_N` and find each other's checkpoints."""

    def on_trainer_init(_: None, connector: Any, *args: Any, **kwargs: Any) -> None:
        here, out = os.getcwd(), os.path.realpath(os.environ["LONGHAUL_OUT"])
        is_own = not _trial or here.endswith(_trial) or (here + os.sep).startswith(out + os.sep)
        if not is_own and connector.trainer._default_root_dir == here:
            connector.trainer._default_root_dir = out

    after(getattr(module, "_CallbackConnector", None) or module.CallbackConnector, "on_trainer_init", on_trainer_init)
