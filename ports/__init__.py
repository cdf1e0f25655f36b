"""One screen for all that she can do in port."""
