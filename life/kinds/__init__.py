"""What is known about a kind of cell: its alphabet, its name and its rule string."""
