"""Scores a checkpoint on the validation set or on the test set."""

import json
import sys
from pathlib import Path

from spirals import score, spirals

split, model = sys.argv[1:]
loss, accuracy = score(json.loads(Path(model).read_text()), spirals(split, 5000))
print(f"loss={loss:.4f} accuracy={accuracy:.4f}")
