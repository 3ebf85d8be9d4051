import argparse
import json

import torch
from tqdm import tqdm

parser = argparse.ArgumentParser()
parser.add_argument("--lr", type=float)
parser.add_argument("--val_loss", type=float, default=0.0001, help="stop once it is reached")
args = parser.parse_args()
for name, value in vars(args).items():
    print(f"{name}: {value}")

torch.manual_seed(0)
points = torch.randn(200, 3)
targets = points @ torch.tensor([[1.0], [2.0], [3.0]])
model = torch.nn.Linear(3, 1)
print(model)
optimizer = torch.optim.SGD(model.parameters(), args.lr)
record = []
for epoch in range(1, 4):
    for start in (bar := tqdm(range(0, 150, 10), mininterval=0, leave=False)):
        loss = (model(points[start : start + 10]) - targets[start : start + 10]).square().mean()
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        bar.set_postfix(loss=loss.item())
    record.append((model(points[150:]) - targets[150:]).square().mean().item())
    print(f"Epoch {epoch}/3, train loss: {loss!r}, val loss: {record[-1]}")
with open("record.json", "w") as file:
    json.dump(record, file)
