"""The hold, markets, the ship's books and shares. Their rules are in the engine."""
