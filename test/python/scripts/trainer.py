import argparse

import torch
from transformers import (
    BertConfig,
    BertForSequenceClassification,
    Trainer,
    TrainingArguments,
)

parser = argparse.ArgumentParser()
parser.add_argument("--lr", type=float)
parser.add_argument("--report_to", default="none")
args = parser.parse_args()

torch.manual_seed(0)
tokens = torch.randint(1, 20, (64, 8))
data = [{"input_ids": row, "labels": int(row[0] > 9)} for row in tokens]
config = BertConfig(vocab_size=20, hidden_size=16, num_hidden_layers=1, num_attention_heads=2, intermediate_size=16)
training = TrainingArguments(
    "model",
    learning_rate=args.lr,
    num_train_epochs=3,
    eval_strategy="epoch",
    logging_steps=2,
    save_strategy="no",
    report_to=args.report_to.split(",") if args.report_to != "none" else "none",
    use_cpu=True,
)
print(training)
trainer = Trainer(BertForSequenceClassification(config), training, train_dataset=data[:48], eval_dataset=data[48:])
trainer.evaluate(data[:4])
trainer.train()
trainer.save_state()
print(trainer.evaluate())
