"""Lightning and Hugging Face's Trainer. Their reports are taken before their loggers get them, if they have any."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from .report import before, numbers, report


class _Fits:
    """Tells one training from the next, as in a loop over folds. One that goes on from the last step is the same."""

    def __init__(self) -> None:
        self._count = 0
        self._trainer: int | None = None
        self._step = 0
        self._latest: dict[str, tuple[Any, float]] = {}

    def advance(self, trainer: object, step: int) -> None:
        is_another = step < self._step or (step == self._step and id(trainer) != self._trainer)
        if self._count == 0 or is_another:
            self._count += 1
            self._latest.clear()
        self._trainer, self._step = id(trainer), step

    def report(self, trainer: object, values: Mapping[str, Any], step: Any, is_fitting: bool) -> None:
        """An evaluation outside a fit may be of other data, so it counts only for names that the fit does not give."""
        fresh = {name: value for name, value in numbers(values) if self._latest.get(name) != (step, value)}
        self._latest.update((name, (step, value)) for name, value in fresh.items())
        fit = self._count if id(trainer) == self._trainer else self._count + 1
        report("trainer", fresh, step, run=f"{os.getpid()} {fit}", side=None if is_fitting else True)


_fits = _Fits()


def patch_lightning(module: Any) -> None:
    def log_metrics(connector: Any, metrics: Mapping[str, Any], step: int | None = None) -> Iterable[str]:
        trainer = connector.trainer
        # The tuner's trial steps go to a logger that drops them.
        is_tuning = type(trainer.logger).__name__ == "DummyLogger" and not trainer.fast_dev_run
        if not metrics or not trainer.is_global_zero or is_tuning:
            return ()
        is_fitting = trainer.state.fn == "fit"
        if is_fitting:
            _fits.advance(trainer, trainer.global_step)
        values = dict(metrics)
        if step is None:
            step = values.pop(
                "step", getattr(trainer.fit_loop.epoch_loop, "_batches_that_stepped", trainer.global_step)
            )
            values.setdefault("epoch", trainer.current_epoch)
        _fits.report(trainer, values, step, is_fitting)
        return [*values, "trainer/global_step"]

    before(getattr(module, "_LoggerConnector", None) or module.LoggerConnector, "log_metrics", log_metrics)


def patch_fabric(module: Any) -> None:
    def log_dict(fabric: Any, metrics: Mapping[str, Any], step: int | None = None) -> Iterable[str]:
        if fabric.is_global_zero:
            report("trainer", metrics, step)
        return [*metrics, "trainer/global_step"]

    before(module.Fabric, "log_dict", log_dict)


def patch_transformers(module: Any) -> None:
    def on_log(handler: Any, args: Any, state: Any, control: Any, logs: Mapping[str, Any], **_: Any) -> Iterable[str]:
        if not state.is_world_process_zero:
            return ()
        is_fitting = getattr(handler, "_longhaul_is_fitting", False)
        if is_fitting:
            _fits.advance(handler, state.global_step)
        _fits.report(handler, logs, state.global_step, is_fitting)
        return [*logs, "train/global_step"]

    def mark(is_fitting: bool) -> Callable[..., None]:
        return lambda handler, *_, **__: setattr(handler, "_longhaul_is_fitting", is_fitting)

    before(module.CallbackHandler, "on_log", on_log)
    before(module.CallbackHandler, "on_train_begin", mark(True))
    before(module.CallbackHandler, "on_train_end", mark(False))
