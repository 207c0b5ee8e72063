"""Backups: a ZIP with a manifest and one JSON Lines file for each table.

The manifest names the migrations that the rows were written under. A later version loads them
into that same schema and then migrates, so old backups need no code of their own.
"""
