"""Two noisy spirals, and a network with one hidden layer that tells them apart."""

import math
import random

Point = tuple[float, float, int]
# Each hidden unit has two weights in, a bias and a weight out.
Network = list[list[float]]


def spirals(split: str, count: int) -> list[Point]:
    draw = random.Random(split)
    points = []
    for index in range(count):
        label, radius = index % 2, 0.3 + 2.7 * math.sqrt(draw.random())
        angle = 2.6 * radius + math.pi * label
        x, y = radius * math.cos(angle), radius * math.sin(angle)
        points.append((draw.gauss(x, 0.2), draw.gauss(y, 0.2), label))
    return points


def forward(network: Network, x: float, y: float) -> tuple[list[float], float]:
    hidden = [math.tanh(a * x + b * y + bias) for a, b, bias, _ in network]
    logit = sum(value * network[unit][3] for unit, value in enumerate(hidden))
    return hidden, 0.5 + 0.5 * math.tanh(logit / 2)


def learn(network: Network, point: Point, lr: float) -> None:
    x, y, label = point
    hidden, chance = forward(network, x, y)
    step = lr * (label - chance)
    for unit, value in enumerate(hidden):
        a, b, bias, out = network[unit]
        inner = step * out * (1 - value * value)
        network[unit] = [a + inner * x, b + inner * y, bias + inner, out + step * value]


def score(network: Network, points: list[Point]) -> tuple[float, float]:
    """The cross-entropy and the accuracy."""
    chances = [abs(1 - label - forward(network, x, y)[1]) for x, y, label in points]
    loss = -sum(math.log(max(chance, 1e-12)) for chance in chances)
    return loss / len(points), sum(chance > 0.5 for chance in chances) / len(points)
