"""Median regret of Optuna's and hyperopt's samplers on the problems of ../standard-problems.ts.

Usage: quality.py [method ...]   (results are merged into quality.json)
"""
import json
import sys
import warnings
from functools import partial
from importlib.metadata import version
from math import cos, e, exp, isnan, log, log10, nan, pi, sqrt
from pathlib import Path

import numpy as np

ALPHA = [1.0, 1.2, 3.0, 3.2]
A3 = [[3, 10, 30], [0.1, 10, 35], [3, 10, 30], [0.1, 10, 35]]
P3 = [[3689, 1170, 2673], [4699, 4387, 7470], [1091, 8732, 5547], [381, 5743, 8828]]
A6 = [[10, 3, 17, 3.5, 1.7, 8], [0.05, 10, 17, 0.1, 8, 14], [3, 3.5, 1.7, 10, 17, 8], [17, 8, 0.05, 10, 0.1, 14]]
P6 = [[1312, 1696, 5569, 124, 8283, 5886], [2329, 4135, 8307, 3736, 1004, 9991],
      [2348, 1451, 3522, 2883, 3047, 6650], [4047, 8828, 8732, 5743, 1091, 381]]


def branin(x0, x1):
    return (x1 - 5.1 * x0**2 / (4 * pi**2) + 5 * x0 / pi - 6) ** 2 + 10 * (1 - 1 / (8 * pi)) * cos(x0) + 10


def hartmann(A, P, *x):
    return -sum(ALPHA[i] * exp(-sum(A[i][j] * (v - P[i][j] / 1e4) ** 2 for j, v in enumerate(x))) for i in range(4))


def rosenbrock(*x):
    return sum(100 * (b - a * a) ** 2 + (1 - a) ** 2 for a, b in zip(x, x[1:]))


def ackley(*x):
    n = len(x)
    return 20 + e - 20 * exp(-0.2 * sqrt(sum(v * v for v in x) / n)) - exp(sum(cos(2 * pi * v) for v in x) / n)


def styblinski_tang(*x):
    return sum(v**4 - 16 * v**2 + 5 * v for v in x) / 2


def mlp(lr, wd, layers, dropout, optimizer):
    centre, width, base = {"adam": (-3, 1, 0.03), "sgd": (-1, 0.5, 0), "rmsprop": (-3.5, 0.8, 0.06)}[optimizer]
    d = log10(lr) - (centre - 0.1 * (layers - 4))
    return (0.1 + base + 0.5 * (1 - exp(-d * d / (2 * width**2))) + 0.02 * (log10(wd) + 4 + 0.5 * d) ** 2
            + 0.01 * (layers - 4) ** 2 + 0.5 * (dropout - 0.05 * layers) ** 2)


def cliff(diverged, lr, wd, layers, warmup, optimizer):
    edge, base = {"adamw": (-2.5, 0.04), "lion": (-3.3, 0), "sgd": (-1.5, 0.25)}[optimizer]
    gap = edge - 0.5 * log10(layers / 12) + 4 * (min(warmup, 0.1) - 0.1) - log10(lr)
    if gap < 0:
        return diverged
    return (2 + base + 0.4 * log(1 + (gap - 0.2) ** 2) + 0.05 * (log10(wd) + 1.2 - gap) ** 2
            + 0.15 * log(layers / 12) ** 2 + 5 * (warmup - 0.1) ** 2)


def box(*bounds):
    return {f"x{i}": ("float", *b) for i, b in enumerate(bounds)}


MLP = {"lr": ("log", 1e-5, 1), "wd": ("log", 1e-6, 0.1), "layers": ("int", 1, 8),
       "dropout": ("float", 0, 0.6), "optimizer": ("choice", "adam", "sgd", "rmsprop")}
CLIFF = {"lr": ("log", 1e-5, 0.1), "wd": ("log", 1e-4, 1), "layers": ("int", 2, 24),
         "warmup": ("float", 0, 0.3), "optimizer": ("choice", "adamw", "lion", "sgd")}
PENALTY = 5.0
PROBLEMS = {  # name: (function taking the space's values in order, space, minimum)
    "branin": (branin, box((-5, 10), (0, 15)), 5 / (4 * pi)),
    "hartmann3": (partial(hartmann, A3, P3), box(*[(0, 1)] * 3), -3.862779787332663),
    "hartmann6": (partial(hartmann, A6, P6), box(*[(0, 1)] * 6), -3.322368011415515),
    "rosenbrock4": (rosenbrock, box(*[(-2.048, 2.048)] * 4), 0),
    "ackley5": (ackley, box(*[(-10, 30)] * 5), 0),
    "styblinski5": (styblinski_tang, box(*[(-5, 5)] * 5), 5 * -39.16616570377141),
    "mlp": (mlp, MLP, 0.1),
    "cliff": (partial(cliff, nan), CLIFF, 2),
    "cliff-penalty": (partial(cliff, PENALTY), CLIFF, 2),
}


def run_optuna(sampler, options, f, space, seed, trials):
    import optuna
    optuna.logging.set_verbosity(optuna.logging.ERROR)

    def suggest(trial, name, kind, *args):
        if kind == "choice":
            return trial.suggest_categorical(name, args)
        if kind == "int":
            return trial.suggest_int(name, *args)
        return trial.suggest_float(name, *args, log=kind == "log")

    study = optuna.create_study(sampler=getattr(optuna.samplers, sampler)(seed=seed, **options))
    study.optimize(lambda t: f(*(suggest(t, k, *v) for k, v in space.items())), n_trials=trials)
    return [nan if t.value is None else t.value for t in study.trials]


def run_hyperopt(f, space, seed, trials):
    from hyperopt import Trials, fmin, hp, tpe
    make = {"float": hp.uniform, "int": hp.uniformint,
            "log": lambda k, a, b: hp.loguniform(k, log(a), log(b)), "choice": lambda k, *c: hp.choice(k, c)}

    def objective(values):
        y = f(*values)
        return {"status": "fail"} if isnan(y) else {"status": "ok", "loss": y}

    history = Trials()
    fmin(objective, [make[kind](k, *args) for k, (kind, *args) in space.items()], tpe.suggest, trials,
         trials=history, rstate=np.random.default_rng(seed), verbose=False)
    return [nan if y is None else y for y in history.losses()]


METHODS = {  # name: (runner, seeds, trials, package)
    "random": (partial(run_optuna, "RandomSampler", {}), 20, 100, "optuna"),
    "hyperopt-tpe": (run_hyperopt, 20, 100, "hyperopt"),
    "optuna-tpe": (partial(run_optuna, "TPESampler", {}), 20, 100, "optuna"),
    "optuna-tpe-multivariate": (partial(run_optuna, "TPESampler", {"multivariate": True}), 20, 100, "optuna"),
    "optuna-gp": (partial(run_optuna, "GPSampler", {}), 5, 50, "optuna"),
}


def median_regret(runs, minimum, budget):
    values = np.array(runs)[:, :budget]
    regret = np.nanmin(values, axis=1) - minimum
    return float(f"{np.median(regret):.4g}")


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    path = Path(__file__).with_suffix(".json")
    results = json.loads(path.read_text()) if path.exists() else {}
    for method in sys.argv[1:] or METHODS:
        run, seeds, trials, package = METHODS[method]
        rows = {}
        results[method] = {"package": f"{package} {version(package)}", "seeds": seeds, "problems": rows}
        for name, (f, space, minimum) in PROBLEMS.items():
            runs = np.array([run(f, space, seed, trials) for seed in range(seeds)])
            rows[name] = {f"regret_at_{n}": median_regret(runs, minimum, n) for n in (50, 100) if n <= trials}
            if space is CLIFF:
                rows[name]["diverged_share"] = np.mean(np.isnan(runs) | (runs == PENALTY))
            print(method, name, rows[name], flush=True)
            path.write_text(json.dumps(results, indent=1) + "\n")
