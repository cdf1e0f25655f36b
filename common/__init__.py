"""What every other package uses, the engine included. Nothing here imports Django."""
