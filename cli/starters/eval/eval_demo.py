"""Stands in for your evaluation script. Each model here is a file that holds its own accuracy."""
import sys
from pathlib import Path

print(f"accuracy={float(Path(sys.argv[1]).read_text())}")
