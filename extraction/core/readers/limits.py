"""How much input is accepted. The corpus page and docs/texts.md state these."""

MEGABYTE = 1024 * 1024

# One document or table.
MAX_FILE_MB = 200
# A DOCX or XLSX file once it is unpacked.
MAX_OFFICE_MB = 400
# One ZIP archive, as it comes and once it is unpacked, with any archives inside it.
MAX_ARCHIVE_MB = 1000
MAX_ARCHIVE_DEPTH = 3
# In one archive, one table or one corpus.
MAX_DOCUMENTS = 200_000
MAX_PAGES = 10_000
# Rows times columns of one table, from its first cell to its last value.
MAX_CELLS = 20_000_000
# In one file of text.
MAX_LINES = 10_000_000
