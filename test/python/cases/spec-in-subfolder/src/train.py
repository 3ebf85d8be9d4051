import sys

scale = int(sys.argv[1].split("=")[1])
print(f"loss={scale * float(open('data/base.txt').read())}")
