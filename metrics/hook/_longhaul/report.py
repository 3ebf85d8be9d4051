"""Writes reports to the metrics file, and wraps a library's calls so that nothing here can fail them."""

from __future__ import annotations

import functools
import os
import sys
from collections.abc import Mapping

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

_path = os.environ.get("LONGHAUL_METRICS")
# The names that a trainer has reported, and is now handing on to its loggers.
_relayed: set[str] = set()


def numbers(values: Mapping[Any, Any], prefix: str = "") -> Iterator[tuple[str, float]]:
    for name, value in values.items():
        if isinstance(value, Mapping):
            yield from numbers(value, f"{prefix}{name}.")
            continue
        try:
            yield f"{prefix}{name}", float(value.item() if hasattr(value, "item") else value)
        except Exception:  # Text and arrays are not metrics, and each library has its own way to say so.
            pass


def report(source: str, values: Mapping[Any, Any], step: Any = None, **facts: Any) -> None:
    """Records one logging call. `facts` say which of the source's runs or folders it went to."""
    row = {name: value for name, value in numbers(values) if not (_relayed and _is_relayed(name))}
    if not row:
        return
    # Where every rank of a distributed job logs, the first speaks for all.
    rank = os.environ.get("RANK") or os.environ.get("LOCAL_RANK") or "0"
    if rank != "0" and source != "trainer":
        facts.update(side=True, run=f"{facts.get('run')} rank {rank}")
    facts.update(source=source, step=dict(numbers({"step": step})).get("step"))
    note(row, **facts)


def note(row: Mapping[str, float], **facts: Any) -> None:
    if not _path:
        return
    import json

    line = json.dumps({**row, "_longhaul": {name: fact for name, fact in facts.items() if fact is not None}})
    try:
        # Closing the file is what shows a line to other hosts on NFS.
        with open(_path, "ab", buffering=0) as metrics:
            metrics.write(f"{line}\n".encode())
    except OSError as error:
        print(f"longhaul: could not record metrics: {error}", file=sys.stderr)


def _is_relayed(name: str) -> bool:
    """Hugging Face's callbacks turn `eval_loss` into `eval/loss`, and `loss` into `train/loss`."""
    spellings = {name, name.replace("/", "_", 1), name[6:] if name.startswith("train/") else name}
    return not _relayed.isdisjoint(spellings)


def after(owner: Any, method: str, observe: Callable[..., object]) -> None:
    """Has `observe` see each call that returns: its result, then its arguments."""
    original = getattr(owner, method)

    @functools.wraps(original)
    def observed(*args: Any, **kwargs: Any) -> Any:
        result = original(*args, **kwargs)
        _quietly(observe, result, *args, **kwargs)
        return result

    setattr(owner, method, observed)


def before(owner: Any, method: str, observe: Callable[..., Any]) -> None:
    """Has `observe` see each call's arguments. The names that it returns are not reported again during the call."""
    original = getattr(owner, method)

    @functools.wraps(original)
    def observed(*args: Any, **kwargs: Any) -> Any:
        names = set(_quietly(observe, *args, **kwargs) or ()) - _relayed
        _relayed.update(names)
        try:
            return original(*args, **kwargs)
        finally:
            _relayed.difference_update(names)

    setattr(owner, method, observed)


def _quietly(observe: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
    try:
        return observe(*args, **kwargs)
    except Exception:  # Whatever a library's next version passes, the script goes on.
        return None
