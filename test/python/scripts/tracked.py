import json
import sys

import mlflow
import numpy
from sklearn.linear_model import SGDRegressor

options = dict(argument[2:].split("=") for argument in sys.argv[1:])
points = numpy.random.default_rng(0).normal(size=(200, 3))
targets = points @ [1, 2, 3]


def train(rate):
    model = SGDRegressor(eta0=rate, random_state=0)
    for epoch in range(3):
        model.partial_fit(points[:150], targets[:150])
        error = numpy.abs(model.predict(points[150:]) - targets[150:]).mean()
        mlflow.log_metric("mae", error, step=epoch)
        mlflow.log_metrics({"r2": model.score(points[150:], targets[150:])}, step=epoch)
        print(f"epoch {epoch}: mae={error:.2f}")
    return model


mlflow.set_tracking_uri("file:mlruns")
with mlflow.start_run() as run:
    mlflow.log_params(options)
    mlflow.sklearn.log_model(train(float(options["lr"])), name="model", pip_requirements=[])
    with mlflow.start_run(nested=True):
        train(0.5)
history = mlflow.MlflowClient().get_metric_history(run.info.run_id, "mae")
with open("record.json", "w") as record:
    json.dump(list({metric.step: metric.value for metric in history}.values()), record)
