import os
import signal

import torch
import torch.distributed as dist
from warn import out, take_step

if __name__ == "__main__":
    warnings = []
    signal.signal(signal.Signals["SIG" + os.environ["SIGNAL"]], lambda *_: warnings.append(1))
    rank, is_distributed = int(os.environ.get("RANK", 0)), int(os.environ.get("WORLD_SIZE", 1)) > 1
    if is_distributed:
        dist.init_process_group("gloo")
    checkpoint = out / "checkpoint"
    done = int(checkpoint.read_text()) if checkpoint.exists() else 0
    batches = iter(torch.utils.data.DataLoader(range(100), num_workers=1, multiprocessing_context="spawn"))
    for step in range(done + 1, 9):
        next(batches)
        take_step(step, rank)
        warned = torch.tensor(len(warnings))
        if is_distributed:
            dist.all_reduce(warned)
        if warned:
            for _ in range(10):  # More than were fetched ahead, so the worker must still be there.
                next(batches)
            checkpoint.write_text(str(step))
            break
