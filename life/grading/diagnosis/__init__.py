"""What is wrong with an output: `diagnose` makes the `findings`, and `report` words them."""
