import argparse

parser = argparse.ArgumentParser()
parser.add_argument("--widths", type=int, nargs="+")
print(f"total={sum(parser.parse_args().widths)}")
