import argparse

parser = argparse.ArgumentParser()
parser.add_argument("--lr", type=float)
parser.add_argument("--epochs", type=int, default=2)
parser.add_argument("--f1", type=float, default=0.99, help="stop once this score is reached")
print(parser.parse_args())
print("f1=0.61")
print("f1=0.72")
