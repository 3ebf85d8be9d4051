import json
import sys

import numpy

points = numpy.random.default_rng(0).normal(size=(200, 3))
targets = points @ [1, 2, 3]
train, val = (points[:150], targets[:150]), (points[150:], targets[150:])
history = {}
if sys.argv[1] == "xgboost":
    import xgboost

    sets = [(xgboost.DMatrix(*train), "train"), (xgboost.DMatrix(*val), "val")]
    xgboost.train({}, sets[0][0], 3, evals=sets, evals_result=history)
    record = history["val"]["rmse"]
elif sys.argv[1] == "lightgbm":
    import lightgbm

    callbacks = [lightgbm.log_evaluation(), lightgbm.record_evaluation(history)]
    lightgbm.train({}, lightgbm.Dataset(*train), 3, [lightgbm.Dataset(*val)], callbacks=callbacks)
    record = history["valid_0"]["l2"]
else:
    import keras

    model = keras.Sequential([keras.layers.Dense(1)])
    model.compile("sgd", "mse")
    callbacks = [keras.callbacks.TensorBoard("logs")]
    record = model.fit(*train, validation_data=val, epochs=3, callbacks=callbacks).history["val_loss"]
with open("record.json", "w") as file:
    json.dump(record, file)
