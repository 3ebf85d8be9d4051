"""Prints intact=1 if Hydra delivered the value that the sweep chose."""

import json
import os

import hydra


@hydra.main(version_base=None, config_path=".", config_name="config")
def main(config):
    chosen = json.load(open(os.environ["LONGHAUL_PARAMS"]))["value"]
    print("chosen", repr(chosen), "received", repr(config.value))
    print(f"intact={int(config.value == chosen)}")


main()
