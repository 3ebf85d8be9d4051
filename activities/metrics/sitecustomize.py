"""Copies what a script logs to W&B into Longhaul's metrics file, as it happens.

W&B's own offline file reaches the disk only 32 KiB at a time, so it is too late for early stopping and a kill loses it.
Python imports this module at start-up. It does nothing until the script imports wandb.
"""
import functools
import importlib.machinery
import importlib.util
import json
import os
import sys
from collections.abc import Mapping


def _numbers(values, prefix=""):
    for name, value in values.items():
        if isinstance(value, Mapping):
            yield from _numbers(value, "%s%s." % (prefix, name))
        elif hasattr(value, "__float__") or isinstance(value, str):
            try:
                # Turning a tensor that has a gradient into a float would warn.
                yield "%s%s" % (prefix, name), float(value.detach() if hasattr(value, "detach") else value)
            except Exception:  # Text and arrays are not metrics, and each library has its own way to say so.
                pass


def _report(values):
    row = dict(_numbers(values)) if isinstance(values, Mapping) else {}
    if row and os.environ.get("LONGHAUL_METRICS"):
        try:
            with open(os.environ["LONGHAUL_METRICS"], "a") as metrics:
                metrics.write(json.dumps(row) + "\n")
        except OSError as error:
            print("longhaul: could not record metrics: %s" % error, file=sys.stderr)


def _copy_calls(owner, method, values_of):
    original = getattr(owner, method, None)
    if original is None:
        return

    @functools.wraps(original)
    def copying(self, *args, **kwargs):
        result = original(self, *args, **kwargs)
        _report(values_of(*args, **kwargs))
        return result

    setattr(owner, method, copying)


def _patch(module):
    _copy_calls(module.Run, "log", lambda data=None, *_, **__: data)
    summary = sys.modules.get("wandb.sdk.wandb_summary")
    _copy_calls(getattr(summary, "Summary", None), "update", lambda d=None, *_, **__: d)
    for method in ("__setitem__", "__setattr__"):
        _copy_calls(getattr(summary, "Summary", None), method, lambda key, value: {key: value})


class _AfterImport:
    """Patches W&B's Run class as soon as its module has been loaded."""

    def find_spec(self, name, path=None, target=None):
        if name != "wandb.sdk.wandb_run":
            return None
        spec = importlib.machinery.PathFinder.find_spec(name, path)
        if spec is not None:
            load = spec.loader.exec_module

            def load_and_patch(module):
                load(module)
                _patch(module)

            spec.loader.exec_module = load_and_patch
        return spec


def _load_hidden_sitecustomize():
    here = os.path.dirname(os.path.abspath(__file__))
    elsewhere = [entry for entry in sys.path if os.path.abspath(entry) != here]
    spec = importlib.machinery.PathFinder.find_spec("sitecustomize", elsewhere)
    if spec is not None and spec.loader is not None:
        spec.loader.exec_module(importlib.util.module_from_spec(spec))


sys.meta_path.insert(0, _AfterImport())
_load_hidden_sitecustomize()
