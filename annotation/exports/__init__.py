"""The evaluated list out, in each format. The same data gives the same bytes, on either database."""
