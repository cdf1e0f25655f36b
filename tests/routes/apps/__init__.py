"""One file for each app, with its `ROUTES`. A new file is found by itself."""
