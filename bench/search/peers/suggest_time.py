"""Prints the median CPU milliseconds that Optuna's multivariate TPE takes to suggest 10 floats, as JSON.

Usage: suggest_time.py FINISHED_TRIALS...
"""
import json
import sys
import time
import warnings
from statistics import median

import numpy as np
import optuna

SPACE = {f"x{i}": optuna.distributions.FloatDistribution(0, 1) for i in range(10)}


def suggest_ms(finished):
    study = optuna.create_study(sampler=optuna.samplers.TPESampler(seed=0, multivariate=True))
    for x in np.random.default_rng(0).random((finished, len(SPACE))):
        study.add_trial(optuna.create_trial(params=dict(zip(SPACE, x)), distributions=SPACE, value=sum((x - 0.3) ** 2)))
    times = []
    for _ in range(12):
        start = time.process_time()
        trial = study.ask(SPACE)
        times.append(1e3 * (time.process_time() - start))
        study.tell(trial, sum((v - 0.3) ** 2 for v in trial.params.values()))
    return median(times[1:])


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    print(json.dumps({"version": optuna.__version__, "times": [suggest_ms(int(n)) for n in sys.argv[1:]]}))
