"""The trial with 20 batches is the best after every epoch. Its bar shows the last epoch's loss."""

import sys
import time

from tqdm import tqdm

batches = int(sys.argv[1].split("=")[1])
start = {1: 0.9, 2: 0.95, 20: 0.8}[batches]
for epoch in range(1, 6):
    bar = tqdm(range(batches), desc=f"epoch {epoch}", mininterval=0, postfix={"val_loss": round(start / epoch, 3)})
    for _ in bar:
        time.sleep(0.06)
    if batches == 2 and epoch == 3:
        time.sleep(120)  # until it is pruned
