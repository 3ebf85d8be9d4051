"""Makes Lightning resumable, and keeps it from taking Longhaul's Slurm job for one of its own making."""

from __future__ import annotations

import functools
import os
from typing import Any

from .resume import WARNING, Training


def patch_trainer(module: Any) -> None:
    if not WARNING:
        return
    original = module.Trainer._run

    class SaveWhenWarned(module.Callback):  # type: ignore[misc]
        def __init__(self, training: Training) -> None:
            self._training = training

        def on_train_start(self, *_: Any) -> None:
            # Lightning's own handler for TERM has been set by now. It would stop without saving.
            self._training.listen()

        def on_train_batch_end(self, trainer: Any, *_: Any, **__: Any) -> None:
            if trainer.fit_loop._should_accumulate() or _is_last_step(trainer, trainer.current_epoch + 1):
                return
            # Every rank must stop at the same step, whichever of them was warned.
            if trainer.strategy.reduce_boolean_decision(self._training.is_warned, all=False):
                self._training.save_and_exit(
                    lambda folder: trainer.save_checkpoint(str(folder / "last.ckpt")),
                    trainer.strategy.barrier,
                    trainer.is_global_zero,
                )

    @functools.wraps(original)
    def _run(trainer: Any, model: Any, ckpt_path: Any = None, **options: Any) -> Any:
        is_tuning = any(getattr(callback, "_early_exit", False) for callback in trainer.callbacks)
        if trainer.state.fn != "fit" or is_tuning:
            return original(trainer, model, ckpt_path, **options)
        names = [(getattr(one, "dirpath", None), getattr(one, "filename", None)) for one in trainer.callbacks]
        training = Training(model.hparams, [trainer.default_root_dir, names, getattr(trainer.logger, "_name", None)])
        saved = training.saved(ckpt_path)
        if saved and "weights_only" in options:
            options["weights_only"] = False
        callback = SaveWhenWarned(training)
        trainer.callbacks += [callback] if training.is_carried else []
        try:
            result = original(trainer, model, str(saved / "last.ckpt") if saved else ckpt_path, **options)
        finally:
            trainer.callbacks = [other for other in trainer.callbacks if other is not callback]
        ran_out_of_epochs = 0 <= (trainer.max_epochs or -1) <= trainer.current_epoch and not trainer.should_stop
        training.end(ran_out_of_epochs or _is_last_step(trainer, trainer.current_epoch), trainer.is_global_zero)
        return result

    module.Trainer._run = _run


def _is_last_step(trainer: Any, epochs: int) -> bool:
    is_last_epoch = 0 <= (trainer.max_epochs or -1) <= epochs
    return bool(0 <= trainer.max_steps <= trainer.global_step or (is_last_epoch and trainer.is_last_batch))


def patch_checkpoint_connector(module: Any) -> None:
    """Under Slurm, Lightning loads any `hpc_ckpt` that it finds in its root, which other jobs may share."""
    if not (WARNING or os.environ.get("LONGHAUL_TRIAL")):
        return
    connector = getattr(module, "_CheckpointConnector", None) or module.CheckpointConnector
    find, out = connector._hpc_resume_path.fget, os.path.join(os.path.realpath(os.environ["LONGHAUL_OUT"]), "")

    def find_own(self: Any) -> str | None:
        path: str | None = find(self)
        return path if path and os.path.realpath(path).startswith(out) else None

    connector._hpc_resume_path = property(find_own)


def patch_slurm(module: Any) -> None:
    """Longhaul starts one task a node. Lightning would want one a GPU, where off Slurm it starts its own."""
    if os.environ.get("LONGHAUL_SLURM_JOB"):
        module.SLURMEnvironment.detect = staticmethod(lambda: False)
