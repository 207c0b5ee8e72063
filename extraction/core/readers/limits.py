"""How much input is accepted. The corpus page and docs/texts.md state these."""

MEGABYTE = 1024 * 1024

# One document or table. A DOCX or XLSX file is held to this also once it is unpacked.
MAX_FILE_MB = 200
# One ZIP archive, as it comes and once it is unpacked, with any archives inside it.
MAX_ARCHIVE_MB = 1000
MAX_ARCHIVE_DEPTH = 3
# In one archive, one table or one corpus.
MAX_DOCUMENTS = 200_000
