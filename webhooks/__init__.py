"""Posts the players' log to a Discord channel, through a webhook."""
