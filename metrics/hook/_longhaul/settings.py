"""The numbers that argparse and Hydra hand to a script. With them, a printed setting is told from a result of its name."""

from __future__ import annotations

from .folders import separate_hydra_folder
from .report import after, before, note

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Mapping
    from typing import Any


def _numbers_by_key(settings: Mapping[Any, Any]) -> Iterator[tuple[str, float]]:
    for key, value in settings.items():
        if isinstance(value, dict):
            yield from _numbers_by_key(value)
        elif type(value) in (int, float) and abs(value) < 1e300:
            yield str(key), value


def _note(settings: Mapping[Any, Any]) -> None:
    found = dict(_numbers_by_key(settings))
    if found:
        note({}, settings=found)


def patch_argparse(module: Any) -> None:
    after(module.ArgumentParser, "parse_known_args", lambda parsed, *_, **__: _note(vars(parsed[0])))


def patch_hydra(module: Any) -> None:
    def run_job(task_function: Any, config: Any, *args: Any, **kwargs: Any) -> None:
        settings = module.OmegaConf.to_container(config, resolve=False)
        _note({key: value for key, value in settings.items() if key != "hydra"})
        separate_hydra_folder(module, config)

    before(module, "run_job", run_job)
