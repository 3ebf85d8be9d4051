import sys
import time

lr = float(sys.argv[1].split("=")[1])
for epoch in range(1, 21):
    print(f"epoch={epoch} loss={float('nan') if lr > 1 else lr / epoch}")
    if lr > 0.1 and epoch == 2:
        time.sleep(120)  # until it is pruned
