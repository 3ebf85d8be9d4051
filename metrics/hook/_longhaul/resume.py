"""Carries a trainer's training from one attempt of a resumable job to the next."""

from __future__ import annotations

import contextlib
import hashlib
import os
import re
import shutil
import signal
import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NoReturn

WARNING = os.environ.get("LONGHAUL_WARNING")
_attempt = os.environ.get("LONGHAUL_ATTEMPT", "1")
_folder = Path(os.environ.get("LONGHAUL_OUT", ""), ".resume")
_finished = Path(os.environ.get("LONGHAUL_FINISHED", ""))
_warnings: list[int] = []


def _note_warning(number: int, _: Any) -> None:
    _warnings.append(number)


def _mark_finished() -> None:
    _finished.write_text(f"{os.getpid()}\n")


def _take_back_finished() -> bool:
    with contextlib.suppress(FileNotFoundError):
        _finished.unlink()
        return True
    return False


def _lasting_arguments() -> list[str]:
    """Without a rank's own, and what changes between attempts: times, the job's id and the code's copy."""
    passing = [os.environ.get("SLURM_JOB_ID"), os.environ.get("LONGHAUL_CODE", "").split("\n")[0]]
    pattern = "|".join(
        [*(rf"(?<!\d){re.escape(text)}(?!\d)" for text in passing if text), r"\d{6,}", r"\d\d+[-:_]\d\d[-:_]\d\d"]
    )
    own = ("hydra.", "--local-rank", "--local_rank")
    return [re.sub(pattern, "#", word) for word in sys.argv[1:] if not word.startswith(own)]


class Training:
    """One call of `fit` or `train`. A script that handles the warning itself is left to save and to load."""

    def __init__(self, settings: Mapping[str, Any], place: object) -> None:
        """`place` is where it keeps its own files, which tells a fold that has ended from the next."""
        self._signal = signal.Signals[f"SIG{WARNING}"]
        self._is_ours = signal.getsignal(self._signal) in (signal.SIG_DFL, _note_warning)
        self.listen()
        _take_back_finished()
        # A later training, such as the second fold, could not be told from the first in the next attempt.
        self._first_ended = _folder / f"ended-{_attempt}"
        self.is_carried = self._is_ours and not self._first_ended.exists()
        plain = sorted((name, value) for name, value in settings.items() if type(value) in (int, float, bool))
        identity = repr([os.path.basename(sys.argv[0]), _lasting_arguments(), plain])
        self._slot = _folder / hashlib.sha256(identity.encode()).hexdigest()[:16]
        self._ended, self._place = self._slot / "ended", repr(place)
        if not self.is_carried:
            for ended in _folder.glob("*/ended"):
                shutil.rmtree(ended.parent, ignore_errors=True)
        elif self._ended.exists() and self._ended.read_text() != self._place:
            shutil.rmtree(self._slot, ignore_errors=True)

    def listen(self) -> None:
        try:
            if self._is_ours:
                signal.signal(self._signal, _note_warning)
        except ValueError:  # Only the main thread may.
            self._is_ours = False

    @property
    def is_warned(self) -> bool:
        return bool(_warnings)

    def saved(self, own: Any) -> Path | None:
        """The last attempt's checkpoint, unless the script's `own` is newer."""
        found = sorted(self._slot.glob("saved-*"), key=os.path.getmtime) if self.is_carried else []
        is_outdated = found and own and os.path.exists(own) and os.path.getmtime(own) > os.path.getmtime(found[-1])
        return found[-1] if found and not is_outdated else None

    def save_and_exit(self, write: Callable[[Path], object], barrier: Callable[[], object], is_main: bool) -> NoReturn:
        draft = self._slot / f"draft-{_attempt}"
        draft.mkdir(parents=True, exist_ok=True)
        write(draft)
        barrier()
        if is_main:
            saved = draft.rename(self._slot / f"saved-{_attempt}")
            for older in set(self._slot.iterdir()) - {saved}:
                shutil.rmtree(older, ignore_errors=True)
            with contextlib.suppress(FileNotFoundError):
                self._ended.unlink()
            print("\nlonghaul: saved a checkpoint for the next attempt", file=sys.stderr)
        barrier()
        # Not zero, so that a shell's next command does not take the model for trained.
        raise SystemExit(75)

    def end(self, reached_last_step: bool, is_main: bool) -> None:
        _folder.mkdir(exist_ok=True)
        self._first_ended.touch()
        # The checkpoint stays, in case what follows the training outlasts the allocation.
        if is_main and self.is_carried and self._slot.exists():
            self._ended.write_text(self._place)
        if self._is_ours or reached_last_step:
            _mark_finished()
            self._watch_own_handler()

    def _watch_own_handler(self) -> None:
        """If it ends the script, what follows the training is yet to be done."""
        handler = signal.getsignal(self._signal)
        if self._is_ours or not callable(handler):
            return

        def watched(number: int, frame: Any) -> None:
            was_finished = _take_back_finished()
            handler(number, frame)
            if was_finished:
                _mark_finished()

        with contextlib.suppress(ValueError):
            signal.signal(self._signal, watched)
