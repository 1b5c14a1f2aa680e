"""The `hoplib` command, which hands out the lessons and opens them."""
