"""Run the command line as `python -m jodi`."""

from jodi.cli import main

main()
