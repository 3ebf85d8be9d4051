"""TensorBoard's writers. Their files hold 32-bit floats, and are flushed only every two minutes."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Mapping
from typing import Any

from .report import after, before, report


def _report(folder: Any, tag: str, value: Any, step: Any, **facts: Any) -> None:
    # Lightning writes this along with the hyperparameters, to keep a place for the real one.
    if tag != "hp_metric" or value != -1:
        report("tensorboard", {tag: value}, step, folder=os.path.abspath(folder), **facts)


def patch_summary_writer(module: Any) -> None:
    is_torch = module.__name__.startswith("torch")

    def folder_of(writer: Any) -> str:
        return str(writer.log_dir if is_torch else writer.logdir)

    def add_scalar(
        _: None, writer: Any, tag: str, scalar_value: Any, global_step: Any = None, *a: Any, **k: Any
    ) -> None:
        _report(folder_of(writer), tag, scalar_value, global_step)

    def add_scalars(
        _: None,
        writer: Any,
        main_tag: str,
        tag_scalar_dict: Mapping[str, Any],
        global_step: Any = None,
        *a: Any,
        **k: Any,
    ) -> None:
        for key, value in tag_scalar_dict.items():
            subfolder = f"{main_tag.replace('/', '_')}_{key}" if is_torch else f"{main_tag}/{key}"
            _report(f"{folder_of(writer)}/{subfolder}", main_tag, value, global_step)

    def add_hparams(writer: Any, hparam_dict: Any, metric_dict: Mapping[str, Any], *a: Any, **k: Any) -> Iterable[str]:
        """These go to a subfolder named for the time, and mostly sum up, or keep a place for, the writer's own tags."""
        for tag, value in metric_dict.items():
            _report(folder_of(writer), tag, value, None, side=True)
        return metric_dict

    after(module.SummaryWriter, "add_scalar", add_scalar)
    after(module.SummaryWriter, "add_scalars", add_scalars)
    before(module.SummaryWriter, "add_hparams", add_hparams)


def patch_directory_output(module: Any) -> None:
    def emit_scalar(_: None, output: Any, tag: str, data: Any, step: Any, **kwargs: Any) -> None:
        # It has 32 bits by now, and its text is the shortest number that they stand for.
        _report(output._ev_writer.get_logdir(), tag, float(str(data)), step)

    after(module.DirectoryOutput, "emit_scalar", emit_scalar)


def patch_tf_writers(module: Any) -> None:
    def note_folder(writer: Any, logdir: Any, *args: Any, **kwargs: Any) -> None:
        writer._longhaul_folder = os.fspath(logdir)

    after(module, "create_file_writer_v2", note_folder)


def patch_tf_scalar(module: Any) -> None:
    def scalar(was_written: Any, name: str, data: Any, step: Any = None, *args: Any, **kwargs: Any) -> None:
        """Inside a `tf.function` there is no number yet, and nothing is reported."""
        tf, ops = sys.modules["tensorflow"], sys.modules["tensorflow.python.ops.summary_ops_v2"]
        if tf.executing_eagerly() and was_written:
            tag = "/".join(filter(None, [tf.get_current_name_scope(), name]))
            _report(ops._summary_state.writer._longhaul_folder, tag, data, ops.get_step() if step is None else step)

    after(module, "scalar", scalar)
