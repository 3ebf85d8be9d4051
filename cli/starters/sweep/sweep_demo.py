"""Stands in for your training script. It reports by printing name=value."""
import argparse
import math

parser = argparse.ArgumentParser()
parser.add_argument("--lr", type=float)
parser.add_argument("--layers", type=int)
args = parser.parse_args()

for epoch in range(1, 6):
    print(f"epoch={epoch} loss={(math.log10(args.lr) + 3) ** 2 + 1 / (args.layers * epoch)}")
