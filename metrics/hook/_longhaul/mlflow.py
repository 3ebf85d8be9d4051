"""MLflow. Every way of logging a metric, autologging too, ends in one of two calls of its client."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any

from .report import after, report

_nested: set[str] = set()
# When each run's metric was last logged, and at which step.
_latest: dict[tuple[str, str], tuple[int, int]] = {}


def _create_run(run: Any, *args: Any, **kwargs: Any) -> None:
    if "mlflow.parentRunId" in run.data.tags:
        _nested.add(run.info.run_id)


def _report(run_id: str, values: Mapping[str, Any], step: int | None) -> None:
    report("mlflow", values, step, run=run_id, side=run_id in _nested or None)


def _log_metric(
    _: Any,
    client: Any,
    run_id: str,
    key: str,
    value: Any,
    timestamp: int | None = None,
    step: int | None = None,
    *args: Any,
    **kwargs: Any,
) -> None:
    _latest[run_id, key] = (timestamp or 0, step or 0)
    _report(run_id, {key: value}, step)


def _log_batch(_: Any, client: Any, run_id: str, metrics: Sequence[Any] = (), *args: Any, **kwargs: Any) -> None:
    fresh = [metric for metric in metrics if not _is_linked_again(run_id, metric)]
    for (_time, step), together in groupby(fresh, lambda metric: (metric.timestamp, metric.step)):
        _report(run_id, {metric.key: metric.value for metric in together}, step)


def _is_linked_again(run_id: str, metric: Any) -> bool:
    """Logging a model logs the metrics of its step a second time, with the model's id."""
    when, latest = (metric.timestamp, metric.step), _latest.get((run_id, metric.key))
    if getattr(metric, "model_id", None) is not None and latest is not None and when <= latest:
        return True
    _latest[run_id, metric.key] = when
    return False


def patch_client(module: Any) -> None:
    after(module.MlflowClient, "log_metric", _log_metric)
    after(module.MlflowClient, "log_batch", _log_batch)
    after(module.MlflowClient, "create_run", _create_run)
