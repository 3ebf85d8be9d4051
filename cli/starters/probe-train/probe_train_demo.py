"""Stands in for your training script. A probe has to report seconds_per_update."""
import argparse
import time

parser = argparse.ArgumentParser()
parser.add_argument("--updates", type=int)
parser.add_argument("--warmup", type=int, default=0)
args = parser.parse_args()

began = time.monotonic()
for _ in range(args.updates):
    time.sleep(0.01)
print(f"seconds_per_update={(time.monotonic() - began) / args.updates} updates={args.updates}")
