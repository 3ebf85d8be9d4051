import torch
from transformers import Trainer, TrainerCallback, TrainingArguments
from warn import out, take_step


class Model(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.line = torch.nn.Linear(1, 1)

    def forward(self, x):
        return {"loss": self.line(x).square().mean()}


class Steps(TrainerCallback):
    def on_step_end(self, args, state, control, **_):
        take_step(state.global_step, args.process_index)


arguments = TrainingArguments(
    out / "model", max_steps=8, save_strategy="no", report_to="none", use_cpu=True, dataloader_num_workers=1
)
Trainer(Model(), arguments, train_dataset=[{"x": torch.ones(1)}] * 32, callbacks=[Steps()]).train()
