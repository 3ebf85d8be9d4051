"""Trains by stochastic gradient descent, and saves a checkpoint every 50 epochs."""

import argparse
import json
import random
from pathlib import Path

from spirals import learn, score, spirals

parser = argparse.ArgumentParser()
parser.add_argument("--lr", type=float, required=True)
parser.add_argument("--hidden", type=int, required=True)
parser.add_argument("--epochs", type=int, required=True)
parser.add_argument("--save", type=Path)
args = parser.parse_args()

random.seed(0)
training, validation = spirals("training", 1500), spirals("validation", 500)
network = [[random.gauss(0, spread) for spread in (1, 1, 2, 0.1)] for _ in range(args.hidden)]

for epoch in range(1, args.epochs + 1):
    random.shuffle(training)
    for point in training:
        learn(network, point, args.lr)
    if epoch % 10 == 0:
        print(f"epoch={epoch} val_loss={score(network, validation)[0]:.4f}")
    if args.save and epoch % 50 == 0:
        (args.save / f"epoch-{epoch}.json").write_text(json.dumps(network))
