"""What players choose between the GM's orders: standing jobs."""
