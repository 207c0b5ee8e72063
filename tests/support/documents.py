"""Small documents in each format, built in memory. Their Greek is model-written."""

import io
import zipfile

from openpyxl import Workbook

from extraction.core.readers import Refusal, read_stream

DEBT = "Το δημόσιο χρέος αυξήθηκε φέτος, ενώ η αγορά εργασίας ανακάμπτει με αργό ρυθμό."
TAX = "Άμεσοι και έμμεσοι φόροι στηρίζουν τα έσοδα του κρατικού προϋπολογισμού."
BANKS = "Κάθε πιστωτικό ίδρυμα εποπτεύεται από την Τράπεζα της Ελλάδος."


def picture(width, height, y=0):
    return f"q {width} 0 0 {height} 0 {y} cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID c8> EI Q"


PICTURE = picture(600, 800)


def read(name, data, text_column=None):
    data = data.encode() if isinstance(data, str) else data
    return list(read_stream(name, io.BytesIO(data), text_column))


def contents(name, data, text_column=None):
    items = read(name, data, text_column)
    return [str(item.message) if isinstance(item, Refusal) else item.content for item in items]


def cause(name, data, text_column=None):
    """Why the file is refused. The message has to name it."""
    (refusal,) = read(name, data, text_column)
    assert isinstance(refusal, Refusal)
    assert name in str(refusal.message)
    return str(refusal.message)


def zipped(members, compression=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", compression) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def saved(document):
    buffer = io.BytesIO()
    document.save(buffer)
    return buffer.getvalue()


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return saved(book)


def pdf(*pages, trailer=""):
    """Each page is a list of drawing commands. The font's codes are those of Windows-1253."""
    letters = {code: bytes([code]).decode("cp1253", "replace") for code in range(32, 256)} | {0xD2: "\u03a2"}
    pairs = "".join(
        f"1 beginbfchar <{c:02x}> <{ord(letter):04x}> endbfchar\n" for c, letter in letters.items()
    )
    kids = " ".join(f"{5 + 2 * number} 0 R" for number in range(len(pages)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Count {len(pages)} /Kids [{kids}] /MediaBox [0 0 600 800] >>",
        "<< /Type /Font /Subtype /Type1 /BaseFont /Courier /ToUnicode 4 0 R "
        f"/Encoding << /Differences [128 {'/x ' * 128}] >> >>",
        stream(f"begincmap 1 begincodespacerange <00> <ff> endcodespacerange\n{pairs}endcmap"),
    ]
    for commands in pages:
        resources = "/Resources << /Font << /F 3 0 R >> >>"
        objects.append(f"<< /Type /Page /Parent 2 0 R {resources} /Contents {len(objects) + 2} 0 R >>")
        objects.append(stream("\n".join(commands)))
    body = "".join(f"{number} 0 obj\n{value}\nendobj\n" for number, value in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<< /Root 1 0 R {trailer} >>\n%%EOF\n".encode()


def stream(content):
    return f"<< /Length {len(content)} >>\nstream\n{content}\nendstream"


def printed(text, x, y, size=10):
    codes = b"\xd2".join(part.encode("cp1253") for part in text.split("\u03a2"))
    return f"BT /F {size} Tf {x} {y} Td <{codes.hex()}> Tj ET"


def scanned_pdf():
    return pdf([PICTURE, printed("*0100145*", 50, 20)], [PICTURE])
