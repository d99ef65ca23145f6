"""The colors of cells, and pictures made with them."""
