import sys

from life.cli import launch

sys.exit(launch())
