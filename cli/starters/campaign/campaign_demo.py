"""Stands in for your scripts. It fits one weight by gradient descent, and a model is a file that holds it."""
import argparse
from pathlib import Path

parser = argparse.ArgumentParser()
parser.add_argument("task", choices=["train", "score"])
parser.add_argument("--lr", type=float)
parser.add_argument("--epochs", type=int, default=5)
parser.add_argument("--save", type=Path)
parser.add_argument("--model", type=Path)
args = parser.parse_args()

if args.task == "score":
    print(f"loss={(float(args.model.read_text()) - 3) ** 2}")
else:
    weight = 0.0
    for epoch in range(1, args.epochs + 1):
        weight -= args.lr * 2 * (weight - 3)
        print(f"epoch={epoch} loss={(weight - 3) ** 2}")
        if args.save and epoch % 5 == 0:
            (args.save / f"epoch-{epoch}.txt").write_text(str(weight))
