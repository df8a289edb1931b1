"""The typed settings of params.yaml, and where things lie in a workspace."""
