"""Makes Hugging Face's Trainer resumable."""

from __future__ import annotations

import functools
import os
from pathlib import Path
from typing import Any

from .resume import WARNING, Training

_SETTINGS = ("learning_rate", "per_device_train_batch_size", "num_train_epochs", "max_steps", "seed")


def patch_trainer(module: Any) -> None:
    if not WARNING:
        return
    original = module.Trainer.train
    # With several ranks on CPUs, the Trainer loads its optimizer to "cpu:0", which torch does not know.
    module.torch.serialization.register_package(99, lambda _: None, lambda data, to: data if to[:4] == "cpu:" else None)

    class SaveWhenWarned(module.TrainerCallback):  # type: ignore[misc]
        def __init__(self, trainer: Any, training: Training) -> None:
            self._trainer, self._training = trainer, training

        def on_train_begin(self, *_: Any, **__: Any) -> None:
            # The Trainer's own handler has just been set. It would return early, and never load what it saves.
            self._training.listen()

        def on_step_begin(self, *_: Any, **__: Any) -> None:
            trainer, accelerator = self._trainer, self._trainer.accelerator
            warned = self._training.is_warned
            if accelerator.num_processes > 1:
                warned = accelerator.reduce(module.torch.tensor(float(warned), device=accelerator.device), "sum") > 0
            if warned:
                self._training.save_and_exit(self._write, accelerator.wait_for_everyone, trainer.args.should_save)

        def _write(self, folder: Path) -> None:
            trainer = self._trainer
            trainer._get_output_dir = lambda *_, **__: str(folder)
            trainer.args.save_only_model = trainer.args.push_to_hub = False
            trainer._save_checkpoint(trainer.model_wrapped, None)

    @functools.wraps(original)
    def train(trainer: Any, resume_from_checkpoint: Any = None, *args: Any, **kwargs: Any) -> Any:
        training = Training({name: getattr(trainer.args, name, None) for name in _SETTINGS}, trainer.args.output_dir)
        own, output_dir = resume_from_checkpoint, trainer.args.output_dir
        if own is True:
            own = os.path.isdir(output_dir) and module.get_last_checkpoint(output_dir)
        saved = training.saved(own)
        callback = SaveWhenWarned(trainer, training)
        if training.is_carried:
            trainer.add_callback(callback)
        try:
            checkpoint = str(next(saved.glob("checkpoint-*"))) if saved else resume_from_checkpoint
            result = original(trainer, checkpoint, *args, **kwargs)
        finally:
            trainer.pop_callback(callback)
        training.end(trainer.state.global_step >= trainer.state.max_steps, trainer.args.should_save)
        return result

    module.Trainer.train = train
