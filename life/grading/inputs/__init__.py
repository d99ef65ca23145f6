"""Making inputs, and the limits that the course sets for them."""
