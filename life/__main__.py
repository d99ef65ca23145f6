import sys

from life.cli import main

sys.exit(main())
