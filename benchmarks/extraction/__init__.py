"""Times `termsite extract_terms` as a user runs it. See `python -m benchmarks.extraction --help`."""
