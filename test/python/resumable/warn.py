"""Notes each step, and in one of them brings on the wall limit and waits for its warning."""

import os
import signal
import time
from pathlib import Path

out = Path(os.environ["LONGHAUL_OUT"])
attempt = os.environ["LONGHAUL_ATTEMPT"]


def take_step(step, rank=0):
    if rank == 0:
        with open(out / "steps", "a") as steps:
            print(f"{attempt}:{step}", file=steps)
    if rank == 0 and str(step) == os.environ.get("WARN_AT"):
        signals, wakeup = os.pipe2(os.O_NONBLOCK)
        signal.set_wakeup_fd(wakeup)
        (out.parent / f"attempt-{attempt}.wall-limit").touch()
        os.set_blocking(signals, True)
        while os.read(signals, 1)[0] not in (signal.SIGUSR1, signal.SIGTERM):
            time.sleep(0.01)
