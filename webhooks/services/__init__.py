"""`setup` is what a GM does. `delivery` is a worker's turn, which begins with `review`."""
