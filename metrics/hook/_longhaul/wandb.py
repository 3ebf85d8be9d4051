"""W&B's client. Its own offline file reaches the disk 32 KiB at a time: too late for early stopping, and lost in a kill."""

from __future__ import annotations

import functools
import os
from collections.abc import Mapping
from typing import Any

from .report import after, note, report

# The trial's own run, which gives the score as it does under W&B's agent.
_own_id = os.environ.get("LONGHAUL_WANDB_RUN")
_sweep_id = os.environ.get("WANDB_SWEEP_ID")
# For each name or `prefix*`, the metric that `define_metric` has made its step; and those metrics' latest values.
_step_metrics: dict[str, str] = {}
_steps: dict[str, Any] = {}


def _facts_of(run: Any) -> dict[str, Any]:
    settings = run._settings
    is_own = _own_id is not None and settings.run_id == _own_id
    if settings.resume in (None, False, "never") and not getattr(run, "_is_attached", False):
        return {"run": f"{settings.run_id} {run._start_time}", "side": not is_own}
    return {"run": None if is_own else settings.run_id, "side": not is_own}


def _step_of(name: str) -> Any:
    globs = (metric for glob, metric in _step_metrics.items() if glob.endswith("*") and name.startswith(glob[:-1]))
    return _steps.get(_step_metrics.get(name) or [*globs, ""][0])


def _log(_: None, run: Any, data: Mapping[str, Any], step: int | None = None, *args: Any, **kwargs: Any) -> None:
    _steps.update((metric, data[metric]) for metric in _step_metrics.values() if metric in data)
    defined = [found for found in map(_step_of, data) if found is not None] if _step_metrics else []
    merges = step is not None and not defined
    report("wandb", data, defined[0] if defined else step, merges=merges or None, **_facts_of(run))


def _define_metric(_: Any, run: Any, name: str, step_metric: Any = None, *args: Any, **kwargs: Any) -> None:
    if step_metric is not None:
        _step_metrics[name] = getattr(step_metric, "name", step_metric)


def _set_summary(_: None, run: Any, record: Any) -> None:
    report("wandb", {".".join(item.key): item.value for item in record.update}, summary=True, **_facts_of(run))


def _finish(_: None, run: Any, exit_code: int | None = None, *args: Any, **kwargs: Any) -> None:
    if not _facts_of(run)["side"]:
        note({}, exit_code=exit_code or 0)


def _mark_preempting(_: None, run: Any) -> None:
    if not _facts_of(run)["side"]:
        note({}, preempting=True)


def patch_run(module: Any) -> None:
    after(module.Run, "log", _log)
    after(module.Run, "_summary_update_callback", _set_summary)
    after(module.Run, "finish", _finish)
    after(module.Run, "mark_preempting", _mark_preempting)
    after(module.Run, "define_metric", _define_metric)


def patch_init(module: Any) -> None:
    def log_when_disabled(run: Any, *args: Any, **kwargs: Any) -> None:
        after(run, "log", lambda result, *args, **kwargs: _log(result, run, *args, **kwargs))
        module.wandb.log = run.log

    after(module._WandbInit, "make_disabled_run", log_when_disabled)
    clear = module._WandbInit.clear_run_path_if_sweep_or_launch

    # In a sweep the client drops the script's project for the agent's. Where the spec names none, the script's stands.
    @functools.wraps(clear)
    def keep_project(init: Any, settings: Any) -> Any:
        unnamed = [name for name in ("project", "entity") if _own_id and f"WANDB_{name.upper()}" not in os.environ]
        kept = {name: getattr(settings, name, None) for name in unnamed}
        for name in kept:
            setattr(settings, name, None)
        warnings = clear(init, settings)
        for name, value in kept.items():
            setattr(settings, name, value)
        return warnings

    module._WandbInit.clear_run_path_if_sweep_or_launch = keep_project


def patch_interface(module: Any) -> None:
    # The script sees the sweep's id, but W&B's server knows no such sweep and would refuse the run.
    if _own_id is not None:
        after(module.InterfaceBase, "_make_run", lambda record, *_: _forget_sweep(record))


def _forget_sweep(record: Any) -> None:
    if record.sweep_id == _sweep_id:
        record.ClearField("sweep_id")
