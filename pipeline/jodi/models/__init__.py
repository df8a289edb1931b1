"""Train, run and score models. No other folder of `jodi` imports the trainer."""
