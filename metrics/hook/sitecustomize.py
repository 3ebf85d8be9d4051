"""Copies what a script logs to its libraries into Longhaul's metrics file, as it happens.

Python imports this module at start-up. It loads nothing more until the script imports one of the modules below.
"""

import os
import sys

TYPE_CHECKING = False  # Importing typing would take longer than all the rest.
if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec
    from types import ModuleType
    from typing import Any

# Each module, and the function of _longhaul that patches it once it has loaded.
_PATCHES = {
    **{
        f"{package}.trainer.{module}": patch
        for package in ("lightning.pytorch", "pytorch_lightning")
        for module, patch in {
            "connectors.logger_connector.logger_connector": "trainers.patch_lightning",
            "connectors.callback_connector": "folders.patch_lightning",
            "connectors.checkpoint_connector": "lightning.patch_checkpoint_connector",
            "trainer": "lightning.patch_trainer",
        }.items()
    },
    "lightning.fabric.plugins.environments.slurm": "lightning.patch_slurm",
    "lightning_fabric.plugins.environments.slurm": "lightning.patch_slurm",
    "transformers.trainer": "transformers.patch_trainer",
    "lightning.fabric.fabric": "trainers.patch_fabric",
    "lightning_fabric.fabric": "trainers.patch_fabric",
    "transformers.trainer_callback": "trainers.patch_transformers",
    "wandb.sdk.wandb_run": "wandb.patch_run",
    "wandb.sdk.wandb_init": "wandb.patch_init",
    "wandb.sdk.interface.interface": "wandb.patch_interface",
    "mlflow.tracking.client": "mlflow.patch_client",
    "torch.utils.tensorboard.writer": "tensorboard.patch_summary_writer",
    "tensorboardX.writer": "tensorboard.patch_summary_writer",
    "tensorboard.summary._output": "tensorboard.patch_directory_output",
    "tensorboard.plugins.scalar.summary_v2": "tensorboard.patch_tf_scalar",
    "tensorflow.python.ops.summary_ops_v2": "tensorboard.patch_tf_writers",
    "argparse": "settings.patch_argparse",
    "hydra.core.utils": "settings.patch_hydra",
    "shutil": "frozen.patch_shutil",
}


def _patch(module: "ModuleType") -> None:
    try:
        ours, function = _PATCHES[module.__name__].split(".")
        getattr(__import__("_longhaul." + ours, fromlist=[function]), function)(module)
    except Exception:  # A library that has changed must not fail the script. What it prints is still read.
        pass


class _AfterImport:
    """An import finder that leaves the finding to the others, and patches what they load."""

    def __init__(self) -> None:
        self._finding: set[str] = set()

    def find_spec(self, name: str, path: "Any" = None, target: "Any" = None) -> "ModuleSpec | None":
        if name not in _PATCHES or name in self._finding:
            return None
        self._finding.add(name)
        try:
            specs = (finder.find_spec(name, path, target) for finder in sys.meta_path if hasattr(finder, "find_spec"))
            spec = next(filter(None, specs), None)
        finally:
            self._finding.discard(name)
        if spec is not None and hasattr(spec.loader, "exec_module"):
            spec.loader = _PatchingLoader(spec.loader)  # type: ignore[assignment]
        return spec


class _PatchingLoader:
    def __init__(self, loader: "Any") -> None:
        self._loader = loader

    def __getattr__(self, name: str) -> "Any":
        return getattr(self._loader, name)

    def exec_module(self, module: "Any") -> None:
        module.__loader__ = module.__spec__.loader = self._loader
        self._loader.exec_module(module)
        _patch(module)


def _load_hidden_sitecustomize() -> None:
    """Python loads only the first sitecustomize on its path, and this one may have taken the place of the user's."""
    here = os.path.dirname(os.path.abspath(__file__))
    places = [(index, entry) for index, entry in enumerate(sys.path) if os.path.abspath(entry) == here]
    sys.path[:] = [entry for entry in sys.path if os.path.abspath(entry) != here]
    this = sys.modules.pop(__name__)
    try:
        __import__(__name__)
    except ImportError as error:
        if error.name != __name__:
            raise
    finally:
        sys.modules.setdefault(__name__, this)
        for index, entry in places:
            sys.path.insert(index, entry)


# A run that was started from within another's job has that one's hook on its path too.
if not any(type(finder).__name__ == _AfterImport.__name__ for finder in sys.meta_path):
    sys.meta_path.insert(0, _AfterImport())
    if os.environ.get("LONGHAUL_CODE"):
        __import__("_longhaul.frozen", fromlist=["redirect"]).redirect()
_load_hidden_sitecustomize()
