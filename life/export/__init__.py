"""From a board to a file or an array: the place where patterns and pictures meet the engine."""
