"""Stands in for your match script. Each model here is a file that holds its own strength, in Elo."""
import json
import random
import sys
from pathlib import Path

first, second, games, out = sys.argv[1:]
lead = float(Path(first).read_text()) - float(Path(second).read_text())
with open(Path(out, "games.jsonl"), "w") as results:
    for _ in range(int(games)):
        first_wins = random.random() < 1 / (1 + 10 ** (-lead / 400))
        print(json.dumps({"result": int(first_wins)}), file=results)
