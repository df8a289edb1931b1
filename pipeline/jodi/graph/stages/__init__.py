"""The stages of dvc.yaml. Each module's `run` is called in a workspace by `jodi stage`."""
